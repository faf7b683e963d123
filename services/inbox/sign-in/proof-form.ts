import type { Proof } from '../../domain/web-inbox/sign-in-links.ts';
import { mintSecret } from '../../platform/secrets.ts';
import { html, type Html } from '../../platform/text/html.ts';
import type { Visit } from '../route.ts';

/** The button on the page of a single-use link. Only pressing it uses the link up. */
export function proofForm(label: string): Html {
  return html`<form method="post">
<input type="hidden" name="nonce" value="${mintSecret()}">
<button class="action">${label}</button>
</form>`;
}

export const proofOf = ({ parameter, form }: Visit): Proof => ({
  secret: parameter,
  nonce: form.get('nonce') || mintSecret(),
});
