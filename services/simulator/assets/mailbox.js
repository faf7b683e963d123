import { byId } from './dom.js';
import { messageView } from './message-view.js';

const POLL_MS = 1_000;

const read = async (path) => (await fetch(path)).json();

/** A mail as a chat message: the address and the subject lead, and links can be followed. */
function asMessage({ to, subject, text, at }) {
  const whole = `${to}\n${subject}\n\n${text.trim()}`;
  const links = [...whole.matchAll(/^https?:\S+/gm)];
  return {
    from: { is_bot: true },
    date: Date.parse(at) / 1000,
    text: whole,
    entities: [
      { type: 'italic', offset: 0, length: to.length },
      { type: 'bold', offset: to.length + 1, length: subject.length },
      ...links.map((link) => ({ type: 'url', offset: link.index, length: link[0].length })),
    ],
  };
}

/** Shows all mail that Talon has sent, and keeps it current until `close`. */
export function openMailbox({ words, language }) {
  const shown = new Set();
  const actions = { send() {}, tap() {} };
  let open = true;

  async function refresh() {
    const mails = await read('/mail');
    if (!open) return;
    for (const mail of mails.filter(({ id }) => !shown.has(id))) {
      shown.add(mail.id);
      byId('messages').append(messageView(asMessage(mail), { words, language, actions }));
      byId('scroller').scrollTop = 0;
    }
    byId('presence').textContent = '';
  }

  async function poll() {
    if (!open) return;
    await refresh().catch(() => open && (byId('presence').textContent = words.connecting));
    setTimeout(poll, POLL_MS);
  }

  byId('office').textContent = words.mailbox.title;
  byId('description').textContent = words.mailbox.empty;
  byId('about').textContent = words.mailbox.about;
  byId('closing').textContent = '';
  byId('steps').hidden = true;
  byId('messages').replaceChildren();
  poll();

  return { ...actions, opened() {}, close: () => (open = false) };
}
