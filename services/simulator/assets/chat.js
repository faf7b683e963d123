import { byId } from './dom.js';
import { showGuide } from './guide-view.js';
import { messageView } from './message-view.js';
import { Progress } from './progress.js';
import { showReplyKeyboard } from './reply-keyboard.js';

const TOAST_MS = 4_000;
const TYPING_MS = 5_000;
const CALL_TIMEOUT_MS = 70_000;

let toastTimer;

function toast(text) {
  byId('toast').textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId('toast').textContent = ''), TOAST_MS);
}

/** Shows one person's chat and guide, and keeps both current until `close`. */
export function openChat({ person, words, language, sampleVideoUrl }) {
  const progress = new Progress(person.id);
  const views = new Map();
  const actions = { send, tap, shareContact };
  const showKeyboard = (keyboard) => showReplyKeyboard(keyboard, { person, words, actions });
  const guide = () => showGuide({ person, progress, words, language, sampleVideoUrl, send });
  const presence = (text) => (byId('presence').textContent = text);
  let typingTimer;

  /** True if the simulator took it. */
  async function post(path, type, body) {
    try {
      const response = await fetch(`/users/${person.id}/${path}`, {
        method: 'POST',
        headers: { 'content-type': type },
        body,
        signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
      });
      const { queued, description } = await response.json();
      if (queued || !response.ok) toast(description ?? words.queued);
      return response.ok;
    } catch {
      toast(words.failed);
      return false;
    }
  }

  function call(path, body) {
    return post(path, 'application/json', JSON.stringify({ ...body, language_code: language }));
  }

  function attach(file) {
    const query = `name=${encodeURIComponent(file.name)}&language_code=${language}`;
    return post(`documents?${query}`, 'application/octet-stream', file);
  }

  function send(text) {
    if (text.startsWith('/start new_')) progress.askedForLink();
    return call('messages', { text });
  }

  function shareContact(phone_number) {
    const contact = { phone_number, user_id: person.id, first_name: person.label[language] };
    return call('messages', { contact });
  }

  function tap(message_id, data) {
    if (/^(doc|new):/.test(data)) progress.askedForLink();
    return call('taps', { message_id, data });
  }

  function show(message) {
    const view = messageView(message, { words, language, actions });
    const before = views.get(message.message_id);
    views.set(message.message_id, view);
    progress.see(message);
    if (before) return before.replaceWith(view);
    byId('messages').append(view);
    // The scroller is laid out from the bottom, so 0 is its end.
    byId('scroller').scrollTop = 0;
  }

  const handlers = {
    history({ messages }) {
      views.clear();
      byId('messages').replaceChildren();
      if (messages.length === 0) progress.reset();
      messages.forEach(show);
      presence(words.online);
      guide();
    },
    message({ message }) {
      show(message);
      presence(words.online);
      guide();
    },
    deleted: ({ messageId }) => views.get(messageId)?.remove(),
    keyboard: ({ keyboard }) => showKeyboard(keyboard),
    answer({ answer: { text, show_alert } }) {
      if (!text) return;
      if (!show_alert) return toast(text);
      byId('alert-text').textContent = text;
      byId('alert').showModal();
    },
    action() {
      presence(words.typing);
      clearTimeout(typingTimer);
      typingTimer = setTimeout(() => presence(words.online), TYPING_MS);
    },
  };

  const events = new EventSource(`/users/${person.id}/events`);
  events.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    handlers[event.type](event);
  };
  events.onerror = () => presence(words.connecting);
  presence(words.connecting);
  byId('messages').replaceChildren();
  guide();

  return {
    send,
    attach,
    opened(url) {
      progress.opened(url);
      // Redrawn after the click, since a link that has left the page does not open.
      setTimeout(guide);
    },
    close() {
      events.close();
      showKeyboard(undefined);
      toast('');
      clearTimeout(typingTimer);
    },
  };
}
