import { fill, takeDrops } from './elements.js';
import { createPresses } from './press.js';
import { sendFile } from './send-file.js';
import { fileSignedBy, isSignature } from './signatures.js';
import { addRow } from './upload-row.js';

/** Shows the parts of the page that the new files have changed. */
async function reloadLiveParts() {
  const answer = await fetch(location.href, { signal: AbortSignal.timeout(30_000) });
  const fresh = new DOMParser().parseFromString(await answer.text(), 'text/html');
  for (const part of document.querySelectorAll('[data-after-upload]')) {
    part.replaceWith(fresh.getElementById(part.id) ?? part);
  }
}

const isAsked = ({ outcome }) => ['asked', 'follows'].includes(outcome.state);

/** Choosing or dropping files only lists them. Nothing leaves until the button is pressed. */
function enhance(form) {
  const words = JSON.parse(form.dataset.upload);
  const input = form.querySelector('input[type=file]');
  const zone = form.querySelector('.drop');
  const list = form.querySelector('.uploads');
  const summary = form.querySelector(':scope > [role=status]');
  const folderOffer = form.querySelector('[data-folder-offer]');
  const button = form.querySelector(':scope > button:not([hidden])');
  const presses = createPresses(form);
  const waiting = new Set();
  /** The files of the last press, and earlier ones that still wait for an answer. */
  let pressed = [];
  let queue = Promise.resolve();
  let queued = 0;

  const countOf = (...states) => pressed.filter((e) => states.includes(e.outcome?.state)).length;

  function refresh() {
    button.disabled = queued > 0 || waiting.size === 0;
  }

  function add(file) {
    const isSame = ({ file: other }) =>
      ['name', 'size', 'lastModified'].every((key) => other[key] === file[key]);
    if ([...waiting].some(isSame)) return;
    const entry = { file, name: file.name };
    entry.row = addRow(list, file, words, () => {
      waiting.delete(entry);
      input.focus();
      refresh();
    });
    waiting.add(entry);
    refresh();
  }

  /** A name that several ticked boxes share gets all their values, with commas between. */
  function readFields() {
    const data = new FormData(form);
    for (const name of [input.name, 'title', 'note']) data.delete(name);
    return Object.fromEntries([...data.keys()].map((key) => [key, data.getAll(key).join(',')]));
  }

  async function post({ file, row, signed, press, fields: { token, ...fields } }, given) {
    if (given === 'skip') return { state: 'skipped' };
    // Sent alone, a signature would pass for that of the version that the client has.
    const { state, id } = signed?.outcome ?? {};
    if (state === 'asked') return { state: 'follows', message: words.waitsForFile };
    if (state === 'skipped' || state === 'failed')
      return { state: 'skipped', message: words.fileNotSent };
    const { status, answer } = await sendFile({
      action: form.action,
      token,
      file,
      fields: {
        ...fields,
        ...(press.id && { sending: press.id }),
        ...(id && { signs: id }),
        ...(given && { [`answer:${file.name}`]: given }),
      },
      onProgress: row.showProgress(),
    });
    // nginx refuses a far too large file by itself, without words.
    const unexplained = status === 413 ? words.tooLarge : words.broken;
    return answer?.state ? answer : { state: 'failed', message: answer?.message ?? unexplained };
  }

  async function send(entry, given) {
    entry.outcome = await post(entry, given);
    entry.row.show(entry.outcome, (answer) =>
      inTurn(async () => {
        await send(entry, answer);
        for (const other of pressed) {
          if (other.signed === entry && other.outcome?.state === 'follows') await send(other);
        }
      }),
    );
  }

  function summarise(isTold) {
    const counts = { sent: countOf('sent'), failed: countOf('failed', 'skipped') };
    const more = (text, count) => count > 0 && fill(text, { count });
    summary.textContent = [
      fill(words.summary, counts),
      more(words.repeatedCount, countOf('repeated')),
      more(words.askedCount, countOf('asked', 'follows')),
      countOf('sent') > 0 &&
        pressed.some((e) => e.press.id && isAsked(e)) &&
        words.toldAfterAnswers,
      !isTold && words.toldLater,
    ]
      .filter(Boolean)
      .join(' ');
  }

  function finishPresses() {
    const has = (test) => (press) => pressed.some((entry) => entry.press === press && test(entry));
    const hasAny = (state) => has(({ outcome }) => outcome.state === state);
    const isUnfinished = (press) => hasAny('failed')(press) || !hasAny('sent')(press);
    return presses.finish({ isWaiting: has(isAsked), isUnfinished });
  }

  /** An answer may be given while other files are still on their way. `work` may give a refusal. */
  async function inTurn(work) {
    queued++;
    // The pressed button is disabled or removed, and any question will appear in the list.
    list.focus({ preventScroll: true });
    refresh();
    const worked = queue.then(work);
    const isTold = await (queue = worked.then(finishPresses));
    const refusal = await worked;
    if (--queued > 0) return;
    refresh();
    if (refusal) return void (summary.textContent = refusal);
    summarise(isTold);
    await reloadLiveParts();
  }

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (queued > 0) return;
    // Read once: every file of this press goes to those who were chosen at the press.
    const fields = readFields();
    // A copy: a file dropped meanwhile waits for a press of its own.
    const entries = [...waiting].sort(
      (one, other) => isSignature(one.name) - isSignature(other.name),
    );
    pressed = pressed.filter(isAsked);
    inTurn(async () => {
      const press = await presses.begin(entries.length);
      if (press.failure) return press.failure.message ?? words.broken;
      for (const entry of entries) {
        if (!waiting.delete(entry)) continue;
        Object.assign(entry, { fields, press, signed: fileSignedBy(entry.name, pressed) });
        pressed.push(entry);
        await send(entry);
      }
    });
  });
  input.addEventListener('change', () => {
    for (const file of input.files) add(file);
    input.value = '';
  });
  takeDrops(zone, (event) => {
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === 'file');
    // A folder arrives as a file that cannot be read.
    const files = items.filter((item) => !item.webkitGetAsEntry()?.isDirectory);
    folderOffer.hidden = files.length === items.length;
    for (const item of files) add(item.getAsFile());
  });
  window.addEventListener('beforeunload', (event) => queued > 0 && event.preventDefault());
  // Questions that are left unanswered hold nothing up. A cut-off upload may yet be begun again.
  window.addEventListener('pagehide', () => queued === 0 && presses.finish());

  list.tabIndex = -1;
  input.required = false;
  input.classList.add('unseen');
  form.querySelector('[data-drop-hint]').hidden = false;
  refresh();
}

document.querySelectorAll('form[data-upload]').forEach(enhance);
