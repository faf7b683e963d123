// Asks whose a file or a folder is, with a search over all the clients.
import { element } from './elements.js';
import { choiceOf, getPart, words } from './folder-page.js';

const TYPING_MS = 200;

const dialog = document.getElementById('whose');
const form = dialog.querySelector('form');
const { search, give, out } = form.elements;
const [scopeList, clientList, accountList] = ['scopes', 'clients', 'accounts'].map((part) =>
  form.querySelector(`[data-${part}]`),
);

let question;
let typing;
/** Goes up with each request, so that a slow answer to an earlier one is dropped. */
let turn = 0;

const ticked = (name) => [...form.querySelectorAll(`[name=${name}]:checked`)];

async function load(part, path) {
  const mine = ++turn;
  const { markup, message } = await getPart(path);
  if (mine !== turn) return false;
  if (markup === undefined) part.replaceChildren(element('p', { className: 'failed' }, message));
  else part.innerHTML = markup;
  return markup !== undefined;
}

function reset() {
  turn += 1;
  clearTimeout(typing);
  give.disabled = true;
  clientList.replaceChildren();
  accountList.replaceChildren();
}

/** The button waits for the accounts, or a press could drop those that were chosen before. */
async function picked(code) {
  give.disabled = true;
  accountList.replaceChildren();
  if (!question.isPick && !(await load(accountList, `/clients/${encodeURIComponent(code)}`)))
    return;
  for (const box of accountList.querySelectorAll('input')) {
    box.checked =
      code === question.client && Boolean(question.accounts?.includes(Number(box.value)));
  }
  give.disabled = false;
}

const find = () => load(clientList, `/clients?q=${encodeURIComponent(search.value)}`);

function answerOf(button) {
  const path = ticked('scope')[0]?.value;
  if (button === out) return { path, client: null };
  const [client] = ticked('client');
  const boxes = ticked('accounts');
  return {
    path,
    client: client.value,
    label: client.closest('label').textContent,
    ...(boxes.length > 0 && {
      accounts: boxes.map(({ value }) => Number(value)),
      accountNames: boxes.map((box) => box.closest('label').querySelector('b').textContent),
    }),
  };
}

/**
 * `scopes` are the paths that the answer may be for, and `client`, `label` and `accounts` what holds
 * now. With `isPick` only a client is asked for. Cancelling calls nothing.
 */
export function askWhose(asked, onAnswer) {
  question = { ...asked, onAnswer };
  reset();
  search.value = '';
  out.hidden = Boolean(asked.isPick);
  scopeList.replaceChildren(
    ...asked.scopes.map((value, place) =>
      choiceOf(
        { type: 'radio', name: 'scope', value, checked: place === 0 },
        value || words.everything,
      ),
    ),
  );
  dialog.showModal();
  if (!asked.client) return void find();
  clientList.append(
    choiceOf({ type: 'radio', name: 'client', value: asked.client, checked: true }, asked.label),
  );
  void picked(asked.client);
}

search.addEventListener('input', () => {
  reset();
  typing = setTimeout(find, TYPING_MS);
});
clientList.addEventListener('change', ({ target }) => void picked(target.value));
form.addEventListener('submit', ({ submitter }) => {
  if (submitter === give || submitter === out) question.onAnswer(answerOf(submitter));
});
