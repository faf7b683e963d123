import { PIN_DIGITS } from '../../domain/passes/pass-secrets.ts';
import { PASS_PATH } from '../../domain/web-inbox/paths.ts';
import { html, type Html } from '../../platform/text/html.ts';
import type { Visit } from '../route.ts';
import { PASS_WORDING } from './wording.ts';

/** A browser must not offer either secret to the next person at a shared computer. */
const DIGITS = html`class="digits" inputmode="numeric" autocomplete="off" required`;

/** The browser stops a PIN of another length, which would use up a try. */
const PIN = html`${DIGITS} pattern="\\P{Nd}*(\\p{Nd}\\P{Nd}*){${PIN_DIGITS}}"`;

/** Asks for the PIN of the pass at this path. */
export function pinForm({ words }: Visit, path: string): Html {
  const { pin, open } = words(PASS_WORDING);
  return html`<form method="post" action="${path}">
<label for="pin">${pin}</label><input id="pin" name="pin" ${PIN} autofocus>
<button class="action">${open}</button>
</form>`;
}

/** For somebody who was told the number on the phone. It keeps a number that was typed wrong. */
export function numberForm({ words, form }: Visit): Html {
  const { number, pin, open } = words(PASS_WORDING);
  return html`<form method="post" action="${PASS_PATH}">
<label for="number">${number}</label><input id="number" name="number" value="${form.get('number')}" ${DIGITS}>
<label for="pin">${pin}</label><input id="pin" name="pin" ${PIN}>
<button class="action">${open}</button>
</form>`;
}
