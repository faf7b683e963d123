import { sendFile } from './send-file.js';

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Choosing or dropping files only lists them. Nothing leaves until the button is pressed. */
function enhance(form) {
  const words = JSON.parse(form.dataset.upload);
  const input = form.querySelector('input[type=file]');
  const zone = form.querySelector('.drop');
  const list = form.querySelector('.uploads');
  const summary = form.querySelector('[role=status]');
  const button = form.querySelector(':scope > button');
  const waiting = new Set();
  let isSending = false;

  function refresh() {
    button.disabled = isSending || waiting.size === 0;
  }

  function add(file) {
    const isSame = ({ file: other }) =>
      ['name', 'size', 'lastModified'].every((key) => other[key] === file[key]);
    if ([...waiting].some(isSame)) return;
    const row = element('li');
    const state = element('span', { className: 'soft', textContent: words.waiting });
    const remove = element('button', {
      type: 'button',
      className: 'quiet',
      textContent: words.remove,
      ariaLabel: `${words.remove}: ${file.name}`,
    });
    const entry = { file, state, remove };
    remove.addEventListener('click', () => {
      waiting.delete(entry);
      row.remove();
      input.focus();
      refresh();
    });
    row.append(element('span', { textContent: file.name }), state, remove);
    list.append(row);
    waiting.add(entry);
    refresh();
  }

  /** A name that several ticked boxes share gets all their values, with commas between. */
  function readFields() {
    const data = new FormData(form);
    data.delete(input.name);
    return Object.fromEntries([...data.keys()].map((key) => [key, data.getAll(key).join(',')]));
  }

  async function send({ file, state, remove }, { token, ...fields }) {
    const bar = element('progress', { value: 0, ariaLabel: file.name });
    remove.remove();
    state.replaceChildren(bar);
    const onProgress = (share) => (bar.value = share);
    const { ok, status, answer } = await sendFile({
      action: form.action,
      token,
      file,
      fields,
      onProgress,
    });
    state.className = ok ? 'badge good' : 'failed';
    // nginx refuses a far too large file by itself, without words.
    const unexplained = status === 413 ? words.tooLarge : words.broken;
    state.textContent = ok ? words.sent : (answer?.message ?? unexplained);
    return ok;
  }

  /** Shows the parts of the page that the new files have changed. */
  async function reloadLiveParts() {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(30_000) });
    const fresh = new DOMParser().parseFromString(await answer.text(), 'text/html');
    for (const part of document.querySelectorAll('[data-after-upload]')) {
      part.replaceWith(fresh.getElementById(part.id) ?? part);
    }
  }

  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    refresh();
    const counts = { sent: 0, failed: 0 };
    // Read once: every file of this press goes to those who were chosen at the press.
    const fields = readFields();
    // A copy: a file dropped meanwhile waits for a press of its own.
    for (const entry of [...waiting]) {
      if (waiting.delete(entry)) counts[(await send(entry, fields)) ? 'sent' : 'failed']++;
    }
    isSending = false;
    refresh();
    summary.textContent = words.summary.replace(/\{(\w+)\}/g, (_, key) => counts[key]);
    await reloadLiveParts();
  });
  input.addEventListener('change', () => {
    for (const file of input.files) add(file);
    input.value = '';
  });
  // On the whole page, so that a near miss does not make the browser open the file.
  document.addEventListener('dragover', (event) => {
    event.preventDefault();
    zone.classList.add('over');
  });
  document.addEventListener('dragleave', () => zone.classList.remove('over'));
  document.addEventListener('drop', (event) => {
    event.preventDefault();
    zone.classList.remove('over');
    for (const file of event.dataTransfer.files) add(file);
  });
  window.addEventListener('beforeunload', (event) => isSending && event.preventDefault());

  input.required = false;
  input.classList.add('unseen');
  form.querySelector('[data-drop-hint]').hidden = false;
  refresh();
}

document.querySelectorAll('form[data-upload]').forEach(enhance);
