/* global sessionStorage */
import { byId } from './dom.js';

/** 555-0100 to 555-0199 are kept for fiction, so nobody real has this number. */
const sampleNumber = (personId) => `+120255501${String(personId % 100).padStart(2, '0')}`;

/** Resolves to the digits of the number that the person gave, or to undefined if they declined. */
export async function askPhoneNumber(person) {
  const key = `phone:${person.id}`;
  const [dialog, input] = [byId('phone'), byId('phone-number')];
  input.value = sessionStorage.getItem(key) ?? person.phoneNumber ?? sampleNumber(person.id);
  byId('phone-cancel').onclick = () => dialog.close();
  // Escape would otherwise leave the answer of the time before.
  dialog.returnValue = '';
  dialog.showModal();
  input.select();
  await new Promise((resolve) => (dialog.onclose = resolve));
  if (dialog.returnValue !== 'share') return undefined;
  sessionStorage.setItem(key, input.value);
  return input.value.replace(/\D/g, '');
}
