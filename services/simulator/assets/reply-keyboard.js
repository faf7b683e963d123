/* global sessionStorage */
import { askPhoneNumber } from './ask-phone-number.js';
import { byId, element } from './dom.js';

/** Draws the chat's reply keyboard under the input, or clears the place if there is none. */
export function showReplyKeyboard(keyboard, { person, words, actions }) {
  const [panel, toggle] = [byId('keyboard'), byId('keyboard-toggle')];
  const { messageId, markup } = keyboard ?? {};
  const foldedKey = `folded-keyboard:${person.id}`;

  /** The fold is remembered by message, so that the bot's next keyboard comes unfolded. */
  function fold(folded) {
    sessionStorage.setItem(foldedKey, folded ? messageId : '');
    panel.hidden = folded;
    toggle.ariaExpanded = String(!folded);
  }

  async function press({ text, request_contact }) {
    const phoneNumber = request_contact && (await askPhoneNumber(person));
    if (request_contact && !phoneNumber) return;
    if (markup.one_time_keyboard) fold(true);
    await (request_contact ? actions.shareContact(phoneNumber) : actions.send(text));
  }

  const key = (button) =>
    element('button', { type: 'button', onclick: () => press(button) }, button.text);
  const rows = (markup?.keyboard ?? []).map((row) =>
    element('div', { className: 'keys' }, ...row.map(key)),
  );
  panel.replaceChildren(...rows);
  panel.classList.toggle('resized', markup?.resize_keyboard === true);
  byId('draft').placeholder = markup?.input_field_placeholder || words.message;
  toggle.onclick = () => fold(!panel.hidden);
  panel.hidden = toggle.hidden = !keyboard;
  if (keyboard) fold(sessionStorage.getItem(foldedKey) === String(messageId));
}
