import { chosenFolder, droppedFolder, hashFiles, inParallel } from './read-folder.js';
import { sendFile } from './send-file.js';

const form = document.getElementById('folder');
const { words, most } = JSON.parse(form.dataset.folder);
const fields = form.elements;
const planArea = document.getElementById('plan');
const status = document.getElementById('status');
const zone = form.querySelector('.drop');
/** Refusals of one file. After any other, the next upload would only fail too. */
const OF_ONE_FILE = ['other-content', 'empty-file', 'too-large'];

let files = [];
let folderName = '';
/** The plan on the screen, with the very files that it was made for. */
let shown = null;
/** Goes up with each choice, so that a slow answer to an earlier one is dropped. */
let turn = 0;
let isBusy = false;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, key) => values[key]);
const postFile = (path, file) =>
  sendFile({ action: form.action + path, token: fields.token.value, file, name: 'file' });
const postJson = (path, value) => postFile(path, new Blob([JSON.stringify(value)]));

function showProgress(text, all) {
  const label = element('span');
  const bar = element('progress', { max: all, value: 0 });
  status.replaceChildren(element('label', { className: 'field' }));
  status.firstChild.append(label, bar);
  return (done) => {
    label.textContent = fill(text, { done, all });
    bar.value = done;
  };
}

function fail(text, ...more) {
  status.replaceChildren(element('div', { className: 'notice bad', role: 'alert' }));
  status.firstChild.append(text ?? words.broken, ...more);
}

async function whileBusy(work) {
  if (isBusy) return;
  form.inert = planArea.inert = isBusy = true;
  try {
    await work();
  } finally {
    form.inert = planArea.inert = isBusy = false;
  }
}

function clearPlan() {
  shown = null;
  planArea.replaceChildren();
  status.replaceChildren();
  return ++turn;
}

function base64Of(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener('loadend', () => resolve(reader.result?.split('base64,')[1] ?? ''));
    reader.readAsDataURL(file);
  });
}

async function plan() {
  const mine = clearPlan();
  if (files.length === 0) return;
  const [csv] = fields.manifest.files;
  const offered = files.filter(({ path, file }) => path !== csv?.name || file?.size !== csv.size);
  const request = {
    files: offered.map(({ path, file, sha256 }) => ({ path, size: file?.size ?? 0, sha256 })),
    folder: folderName,
    manifest: csv && {
      content: await base64Of(csv),
      encoding: fields.encoding.value,
      codeColumn: fields.codeColumn.value.trim() || undefined,
    },
    changed: fields.changed.value,
    resendRecalled: fields.resendRecalled.checked,
  };
  const { answer } = await postJson('/plan', request);
  if (mine !== turn) return;
  if (!answer?.markup) return fail(answer?.message);
  shown = { offered, request: { ...request, digest: answer.digest } };
  planArea.innerHTML = answer.markup;
}

async function choose(reading) {
  await whileBusy(async () => {
    clearPlan();
    files = [];
    const folder = await reading;
    if (folder.files.length === 0) return fail(words.noFiles);
    if (folder.files.length > most) return fail(fill(words.tooMany, { all: most }));
    await hashFiles(folder.files, showProgress(words.reading, folder.files.length));
    files = folder.files;
    fields.batchName.value = folderName = folder.name;
    await plan();
  });
}

/** Returns the page to go on to, if everything went. */
async function send({ offered, request }) {
  const opened = await postJson('', { ...request, name: fields.batchName.value });
  if (!opened.ok) return fail(opened.answer?.message);
  const { id, wanted } = opened.answer;
  const progress = showProgress(words.uploading, wanted.length);
  const failures = [];
  let [done, isStopped] = [0, false];
  await inParallel(wanted, async (number) => {
    if (isStopped) return;
    const { path, file } = offered[number];
    const { ok, answer } = await postFile(`/${id}/files/${number}`, file);
    if (!ok) failures.push(`${path}: ${answer?.message ?? words.broken}`);
    isStopped ||= !ok && !OF_ONE_FILE.includes(answer?.kind);
    progress(++done);
  });
  const href = `${form.action}/${id}`;
  if (failures.length > 0) {
    const list = element('ul');
    list.append(...failures.map((textContent) => element('li', { textContent })));
    return fail(words.notUploaded, list, element('a', { href, textContent: words.toBatch }));
  }
  const sent = await postFile(`/${id}/send`, new Blob());
  return sent.ok ? href : fail(sent.answer?.message);
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  if (!shown || event.submitter?.id !== 'send') return;
  let next;
  await whileBusy(async () => (next = await send(shown)));
  if (next) location.assign(next);
});
form.addEventListener('change', ({ target }) => {
  if (target === fields.files) {
    void choose(chosenFolder(target));
    // Or the same folder, with mended files, could not be chosen again.
    target.value = '';
  } else if (target !== fields.batchName) void plan();
});
document.addEventListener('dragover', (event) => {
  event.preventDefault();
  zone.classList.add('over');
});
document.addEventListener('dragleave', () => zone.classList.remove('over'));
document.addEventListener('drop', (event) => {
  if (event.target === fields.manifest) return;
  event.preventDefault();
  zone.classList.remove('over');
  void choose(droppedFolder(event.dataTransfer, most));
});
window.addEventListener('beforeunload', (event) => isBusy && event.preventDefault());
