import { openChat } from './chat.js';
import { byId, element } from './dom.js';
import { openMailbox } from './mailbox.js';
import { openOnCall } from './on-call.js';
import { WORDING } from './wording.js';

const readTour = async () => (await fetch('/tour')).json();

const tour = await readTour();
const visitor = { id: 1, label: { en: WORDING.en.visitor, ru: WORDING.ru.visitor } };
/** Parts that do not talk to the main bot. */
const outsider = (id, key, open) => ({
  id,
  open,
  label: { en: WORDING.en[key].you, ru: WORDING.ru[key].you },
});
const outsiders = [
  outsider('mailbox', 'mailbox', openMailbox),
  outsider('on-call', 'onCall', openOnCall),
];
const people = [...(tour.people.length > 0 ? tour.people : [visitor]), ...outsiders];
let language = localStorage.getItem('language') ?? navigator.language.slice(0, 2);
if (!Object.hasOwn(WORDING, language)) language = 'en';
const languages = Object.keys(WORDING);
const nextLanguage = () => languages[(languages.indexOf(language) + 1) % languages.length];
let chat;

/** Telegram shows a bot's text for the user's language, or else the one set for no language. */
const inLanguage = (texts) => texts[language] ?? texts[''];

function show() {
  const words = WORDING[language];
  const person =
    people.find(({ id }) => String(id) === localStorage.getItem('person')) ?? people[0];
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll('[data-text]')) {
    node.textContent = words[node.dataset.text];
  }
  for (const node of document.querySelectorAll('[data-label]')) {
    node.setAttribute('aria-label', words[node.dataset.label]);
  }
  byId('language').textContent = WORDING[nextLanguage()].ownName;
  byId('office').textContent = tour.officeName ?? `@${tour.bot.username}`;
  byId('description').textContent = inLanguage(tour.bot.description) || words.empty;
  byId('person').replaceChildren(
    ...people.map(({ id, label }) =>
      element('option', { value: id, selected: id === person.id }, label[language]),
    ),
  );
  showCommands();
  chat?.close();
  byId('draft').placeholder = words.message;
  for (const { id } of outsiders) document.body.classList.toggle(id, person.id === id);
  const { sampleVideoUrl } = tour;
  chat = (person.open ?? openChat)({ person, words, language, sampleVideoUrl });
}

function showCommands() {
  const items = (inLanguage(tour.bot.commands) ?? []).map(({ command, description }) => {
    const onclick = () => {
      byId('commands').hidePopover();
      chat.send(`/${command}`);
    };
    return element('button', { onclick }, description, ' ', element('span', {}, `/${command}`));
  });
  byId('commands').replaceChildren(...items);
  if (items.length === 0) byId('commands').append(element('p', {}, WORDING[language].noCommands));
}

const start = (payload) => chat.send(payload ? `/start ${payload}` : '/start');

/** A link to this bot opens this chat, as it would in Telegram. */
function followLink(event) {
  const href = event.target.closest('a')?.href;
  if (!href || event.button > 1) return;
  const { host, pathname, searchParams } = new URL(href);
  if (!`/${host}${pathname}`.endsWith(`/t.me/${tour.bot.username}`)) return chat.opened(href);
  event.preventDefault();
  start(searchParams.get('start'));
}

document.addEventListener('click', followLink);
document.addEventListener('auxclick', followLink);
byId('start').onclick = () => start();
byId('language').onclick = () => {
  language = nextLanguage();
  localStorage.setItem('language', language);
  show();
};
byId('person').onchange = ({ target }) => {
  localStorage.setItem('person', target.value);
  show();
};
byId('commands').ontoggle = async ({ newState }) => {
  // The bot sets its menu some time after it starts, which may be after this page loaded.
  if (newState !== 'open' || inLanguage(tour.bot.commands)) return;
  tour.bot = (await readTour()).bot;
  showCommands();
};
byId('attach').onclick = () => byId('attachment').click();
byId('attachment').onchange = async ({ target }) => {
  const files = [...target.files];
  target.value = '';
  for (const file of files) await chat.attach(file);
};
byId('composer').onsubmit = async (event) => {
  event.preventDefault();
  const draft = byId('draft');
  const text = draft.value.trim();
  draft.value = '';
  if (text && !(await chat.send(text))) draft.value ||= text;
};

const payload = new URL(location.href).searchParams.get('start');
if (payload !== null && outsiders.some(({ id }) => id === localStorage.getItem('person'))) {
  localStorage.removeItem('person');
}
show();
if (payload !== null) {
  history.replaceState(null, '', '/');
  start(/^[\w-]{1,64}$/.test(payload) ? payload : '');
}
