import { askWhose } from './client-dialog.js';
import { element, fill, takeDrops } from './elements.js';
import {
  fail,
  form,
  most,
  planArea,
  postJson,
  quietButton,
  showProgress,
  status,
  words,
} from './folder-page.js';
import { hashFiles } from './hash-files.js';
import { manifestName, readManifest, setManifest } from './manifest-field.js';
import { answersFor, choiceFor, choose, forgetAnswers } from './plan-answers.js';
import { forgetPlace, showLists } from './plan-lists.js';
import { forgetPicks, restoreQuestions } from './questions.js';
import { chosenFolder, droppedFolder, listFiles } from './read-folder.js';
import { scopesOf } from './scopes.js';
import { uploadBatch } from './upload-batch.js';

const fields = form.elements;
const answersCard = document.getElementById('answers');

let folder = { name: null, files: [], systemPaths: [] };
/** The plan on the screen, with the very files that it was made for. */
let shown = null;
/** Goes up with each choice, so that a slow answer to an earlier one is dropped. */
let turn = 0;
let isBusy = false;

async function whileBusy(work) {
  if (isBusy) return;
  form.inert = answersCard.inert = planArea.inert = isBusy = true;
  try {
    return await work();
  } finally {
    form.inert = answersCard.inert = planArea.inert = isBusy = false;
  }
}

function dropPlan() {
  turn += 1;
  shown = null;
  planArea.replaceChildren();
}

function failPlan(...reason) {
  dropPlan();
  fail(...reason);
}

/** The plan before stays in sight, so that the page keeps its place, but cannot be pressed. */
async function plan({ isSaved } = {}) {
  if (folder.files.length === 0) return;
  const mine = ++turn;
  shown = null;
  planArea.inert = true;
  showProgress(words.planning);
  const manifest = await readManifest();
  if (mine !== turn) return;
  if (manifest === null) return failPlan(words.manifestChanged);
  const offered = folder.files.filter(({ path }) => path !== manifestName());
  if (offered.length === 0) return failPlan(words.noFiles);
  const request = {
    files: offered.map(({ path, file, sha256, growing }) => {
      return { path, size: file?.size ?? 0, sha256, growing, accounts: choiceFor(path)?.accounts };
    }),
    folder: folder.name,
    manifest,
    changed: fields.changed.value,
    resendRecalled: fields.resendRecalled.checked,
    ...answersFor(offered),
  };
  const { ok, answer } = await postJson('/plan', request, {
    systemFiles: folder.systemPaths.length,
  });
  if (mine !== turn) return;
  if (!answer?.markup)
    return failPlan(
      answer?.message,
      ' ',
      quietButton(words.again, () => plan()),
    );
  if (ok) shown = { offered, request: { ...request, digest: answer.digest } };
  planArea.innerHTML = answer.markup;
  planArea.inert = false;
  showLists(folder.systemPaths);
  restoreQuestions();
  status.replaceChildren();
  if (isSaved)
    status.append(element('div', { className: 'notice good', role: 'status' }, words.saved));
  // The button that was pressed has gone with the plan before.
  if (document.activeElement === document.body)
    planArea.querySelector('h2')?.focus({ preventScroll: true });
  if (isSaved) status.scrollIntoView({ block: 'nearest' });
}

async function findSystem(paths) {
  const { ok, answer } = await postJson('/sift', paths);
  if (!ok) throw new Error(answer?.message ?? words.broken);
  return answer.isSystem;
}

async function read(chosen) {
  dropPlan();
  folder.files = [];
  showProgress(words.listing);
  const listed = await listFiles(chosen, findSystem, most);
  const { length } = listed.files;
  if (length === 0) return fail(words.noFiles);
  if (length > most) return fail(fill(words.tooMany, { all: most }));
  await hashFiles(listed.files, {
    onProgress: showProgress(words.reading, length),
    onWait: () => showProgress(words.settling),
  });
  if (chosen.name === '' || chosen.name !== folder.name) {
    for (const forget of [forgetAnswers, forgetPicks, forgetPlace]) forget();
  }
  if (['', folder.name].includes(fields.batchName.value)) fields.batchName.value = chosen.name;
  folder = { name: chosen.name, ...listed };
  await plan();
  status.scrollIntoView();
}

const take = (chosen) => whileBusy(() => read(chosen).catch(({ message }) => fail(message)));

async function send({ offered, request }) {
  const manifest = await readManifest();
  if (manifest?.content !== request.manifest?.content) return failPlan(words.manifestChanged);
  return uploadBatch(offered, {
    ...request,
    name: fields.batchName.value,
    title: fields.title.value.trim() || null,
    note: fields.note.value.trim() || null,
  });
}

function mend(button) {
  const path = button.dataset.folder ?? shown.offered[button.dataset.file].path;
  const group = button.closest('.group');
  const { client } = group.dataset;
  const now = client && {
    client,
    label: group.querySelector('b').textContent,
    accounts: choiceFor(path)?.accounts,
  };
  askWhose({ scopes: scopesOf(path).reverse(), ...now }, ({ path, ...choice }) =>
    choose(path, choice),
  );
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  if (!shown || event.submitter?.id !== 'send') return;
  const next = await whileBusy(() => send(shown));
  if (next) location.assign(next);
});
form.addEventListener('change', ({ target }) => {
  if (target === fields.files) {
    void take(chosenFolder(target));
    // Or the same folder, with mended files, could not be chosen again.
    target.value = '';
    return;
  }
  if (target === fields.manifest) setManifest(target.files[0]);
  // A new plan would take the "Send" button from under the press that leaves one of these fields.
  if (![fields.batchName, fields.title, fields.note].includes(target)) void plan();
});
fields.noManifest.addEventListener('click', () => {
  setManifest(undefined);
  void plan();
});
planArea.addEventListener('click', ({ target }) => {
  if (target.matches('[data-again]')) void plan();
  if (shown && target.matches('[data-file], [data-folder]')) mend(target);
});
document.addEventListener('answered', ({ detail }) => void plan(detail));
takeDrops(form.querySelector('.drop'), (event) => {
  if (!event.target.closest('.manifest')) return void take(droppedFolder(event.dataTransfer));
  setManifest(event.dataTransfer.files[0]);
  void plan();
});
window.addEventListener('beforeunload', (event) => isBusy && event.preventDefault());
