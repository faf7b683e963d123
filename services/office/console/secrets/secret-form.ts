import { mintSecret } from '../../../platform/secrets.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import type { Visit } from '../page.ts';
import { hidden } from '../parts.ts';

/** A form whose page calls `secrets.makeOnce`. Its nonce tells a repeat from a second wish. */
export function secretForm(
  visit: Visit,
  action: string,
  content: Content,
  attributes?: Html,
): Html {
  // Without `autocomplete`, Firefox would put the old nonce back into a reloaded form.
  const own = html`autocomplete="off" ${attributes}`;
  return postForm(visit, action, [hidden('nonce', mintSecret()), content], own);
}
