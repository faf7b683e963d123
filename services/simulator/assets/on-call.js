import { byId } from './dom.js';
import { messageView } from './message-view.js';

const POLL_MS = 1_000;
const CALL_TIMEOUT_MS = 40_000;

async function call(path, method = 'GET') {
  const response = await fetch(path, { method, signal: AbortSignal.timeout(CALL_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

/** Shows the alert bot's chat and the drill beside it, and keeps both current until `close`. */
export function openOnCall({ words, language }) {
  const texts = words.onCall;
  const shown = new Set();
  const actions = { send() {}, tap() {} };
  const button = byId('drill-button');
  let open = true;

  async function refresh() {
    const [messages, { hijacked, canMend }] = await Promise.all([
      call('/alerts'),
      call('/on-call'),
    ]);
    if (!open) return;
    for (const message of messages.filter(({ message_id }) => !shown.has(message_id))) {
      shown.add(message.message_id);
      byId('messages').append(messageView(message, { words, language, actions }));
      byId('scroller').scrollTop = 0;
    }
    const step = hijacked ? 'mend' : 'hijack';
    byId('drill-text').textContent = texts[step].text;
    byId('drill-command').hidden = !hijacked;
    button.textContent = texts[step].action;
    button.hidden = hijacked && !canMend;
    button.value = step;
    byId('presence').textContent = words.online;
  }

  async function poll() {
    if (!open) return;
    await refresh().catch(() => open && (byId('presence').textContent = words.connecting));
    setTimeout(poll, POLL_MS);
  }

  button.onclick = async () => {
    button.disabled = true;
    byId('closing').textContent = '';
    await call(`/on-call/${button.value}`, 'POST')
      .then(refresh)
      .catch(() => (byId('closing').textContent = texts.failed));
    button.disabled = false;
  };
  button.hidden = true;
  byId('office').textContent = texts.chat;
  byId('description').textContent = texts.quiet;
  byId('about').textContent = texts.about;
  byId('closing').textContent = '';
  byId('steps').hidden = true;
  byId('messages').replaceChildren();
  poll();

  return { ...actions, opened() {}, close: () => (open = false) };
}
