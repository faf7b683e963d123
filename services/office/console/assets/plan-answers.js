// What a person has said for this batch alone. It goes with every request, and can be taken back.
import { element, fill } from './elements.js';
import { forClient, maySave, postJson, quietButton, words } from './folder-page.js';
import { saidOf, scopesOf } from './scopes.js';

const card = document.getElementById('answers');

/** By path: `{ client, label, accounts, accountNames }`. A null client leaves it out. */
const choices = new Map(forClient ? [['', forClient]] : []);
const patterns = new Set();
const nobodysNames = new Set();

export const choiceFor = (path) => saidOf(choices, path);

function changed(detail = {}) {
  show();
  document.dispatchEvent(new window.CustomEvent('answered', { detail }));
}

function row(subject, answer, from, key, ...buttons) {
  const takeBack = quietButton(words.takeBack, () => {
    from.delete(key);
    changed();
  });
  takeBack.ariaLabel = `${words.takeBack}: ${subject}`;
  return element(
    'li',
    {},
    element('span', {}, `${subject} → `, element('b', {}, answer)),
    ...buttons,
    takeBack,
  );
}

function choiceRow([path, { client, label, accountNames }]) {
  const only = accountNames ? `, ${fill(words.only, { names: accountNames.join(', ') })}` : '';
  return row(
    path || words.everything,
    client === null ? words.leftOut : label + only,
    choices,
    path,
  );
}

function patternRow(pattern) {
  const keep = quietButton(words.keep, async () => {
    const refusal = await answer({ patterns: [pattern], save: true });
    if (refusal) keep.replaceWith(element('span', { className: 'failed', role: 'alert' }, refusal));
  });
  return row(words.pattern, pattern, patterns, pattern, ...(maySave ? [keep] : []));
}

function show() {
  const rows = [
    ...[...patterns].map(patternRow),
    ...[...nobodysNames].map((name) => row(name, words.nobodys, nobodysNames, name)),
    ...[...choices].map(choiceRow),
  ];
  card.querySelector('ul').replaceChildren(...rows);
  card.hidden = rows.length === 0;
}

export function choose(path, choice) {
  choices.set(path, choice);
  changed();
}

/** The server saves the rules that it may, and gives the others back. Returns a refusal's words. */
export async function answer(rules, chosen = []) {
  const { ok, answer: left } = await postJson('/answers', rules);
  if (!ok) return left?.message ?? words.broken;
  for (const pattern of rules.patterns ?? []) patterns.delete(pattern);
  for (const pattern of left.patterns) patterns.add(pattern);
  for (const { name } of left.folderNames) nobodysNames.add(name);
  for (const [path, choice] of chosen) choices.set(path, choice);
  changed({ isSaved: left.isSaved });
}

/** What was said of one folder's files must not carry over to another's of the same names. */
export function forgetAnswers() {
  for (const [path, choice] of choices) if (choice !== forClient) choices.delete(path);
  patterns.clear();
  nobodysNames.clear();
  show();
}

/** For a plan's request. The server refuses a choice whose path has gone from the folder. */
export function answersFor(files) {
  const present = new Set(files.flatMap(({ path }) => scopesOf(path)));
  return {
    patterns: [...patterns],
    folderNames: [...nobodysNames].map((name) => ({ name, client: null })),
    choices: [...choices].flatMap(([path, { client }]) =>
      present.has(path) ? { path, client } : [],
    ),
  };
}

show();
