// Takes the answers to a plan's suggestions: ticked folders, and patterns.
import { askWhose } from './client-dialog.js';
import { fill } from './elements.js';
import { choiceOf, fail, planArea, words } from './folder-page.js';
import { answer } from './plan-answers.js';

/** What a person did in each row, so that a new plan never ticks again what they unticked. */
const picks = new Map();
let isRemembering = true;

const rows = () => [...planArea.querySelectorAll('[data-question]')];

function pickIn(row) {
  const box = row.querySelector(':checked');
  const label = box?.closest('label').cloneNode(true);
  label?.querySelector('.badge')?.remove();
  return box && { kind: box.name, value: box.value, label: label.textContent.trim() };
}

/** A row has one tick at most. Unlike a radio button's, it can be taken off. */
function tick(row, pick) {
  const boxes = [...row.querySelectorAll('input')];
  for (const box of boxes) box.checked = box.name === pick?.kind && box.value === pick.value;
  if (pick?.kind !== 'client' || boxes.some(({ checked }) => checked)) return;
  const properties = { type: 'checkbox', name: 'client', value: pick.value, checked: true };
  row.querySelector('.otherwise').before(choiceOf(properties, pick.label));
}

function count() {
  const button = planArea.querySelector('#folders .confirm button');
  const ticked = planArea.querySelectorAll('[data-question] :checked').length;
  if (!button) return;
  button.textContent = fill(words.confirm, { count: ticked });
  button.disabled = ticked === 0;
}

function setPick(row, pick) {
  picks.set(row.dataset.question, pick);
  tick(row, pick);
  count();
}

export function restoreQuestions() {
  for (const row of rows()) {
    if (picks.has(row.dataset.question)) tick(row, picks.get(row.dataset.question));
  }
  const remember = planArea.querySelector('[name=remember]');
  if (remember) remember.checked = isRemembering;
  count();
}

export const forgetPicks = () => picks.clear();

async function give(rules, choices, onRefusal = fail) {
  planArea.inert = true;
  const refusal = await answer(rules, choices);
  if (!refusal) return;
  planArea.inert = false;
  onRefusal(refusal);
}

function confirmFolders() {
  const [folderNames, choices] = [[], []];
  for (const row of rows()) {
    const pick = pickIn(row);
    if (!pick) continue;
    const { name, paths, isPeriod } = JSON.parse(row.dataset.question);
    const client = pick.kind === 'client' ? pick.value : null;
    // A name says whose a subfolder is. The chosen folder itself takes a choice.
    const isName = client !== null && isRemembering && name !== null && paths[0] !== '';
    const isSaid = isName || pick.kind === 'nobody';
    if (isSaid) folderNames.push({ name, client });
    // A saved `12` counts only beside other clients' folders, which this batch may lack.
    if (!isSaid || (isName && isPeriod))
      choices.push(...paths.map((path) => [path, { client, label: pick.label }]));
  }
  return give({ folderNames, save: isRemembering }, choices);
}

function tryPattern(form) {
  const { pattern } = form.elements;
  return give({ patterns: [pattern.value], save: false }, [], (textContent) => {
    Object.assign(form.querySelector('[role=alert]'), { textContent, hidden: false });
    pattern.focus();
  });
}

planArea.addEventListener('submit', (event) => {
  event.preventDefault();
  void tryPattern(event.target);
});
planArea.addEventListener('change', ({ target }) => {
  if (target.name === 'remember') isRemembering = target.checked;
  const row = target.closest('[data-question]');
  if (!row) return;
  for (const box of row.querySelectorAll(':checked')) box.checked = box === target;
  setPick(row, pickIn(row));
});
planArea.addEventListener('click', ({ target }) => {
  const { pattern, other } = target.dataset;
  if (target.matches('.confirm button')) void confirmFolders();
  if (pattern) void give({ patterns: [pattern], save: true });
  if (other === undefined) return;
  const row = target.closest('[data-question]');
  askWhose(
    { scopes: JSON.parse(row.dataset.question).paths.slice(0, 1), isPick: true },
    ({ client, label }) => setPick(row, { kind: 'client', value: client, label }),
  );
});
