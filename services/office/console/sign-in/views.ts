import { passkeyOrigin } from '../../../domain/passkeys/passkey-origin.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { at, type Reader, type View } from '../page.ts';
import { hidden, notice } from '../parts.ts';
import { PROBLEM_WORDING } from '../problem-wording.ts';
import { PASSKEY_WORDING } from './wording.ts';

/** What `passkeys.js` needs on a form: where to get the options, and what to say if it fails. */
export function passkeyAttributes(
  { language, publicUrl }: Reader,
  ceremony: 'create' | 'get',
  optionsAt: string,
): Html {
  const { failures } = PASSKEY_WORDING[language];
  const says = { ...failures, SecurityError: failures.SecurityError(passkeyOrigin(publicUrl)) };
  return html`data-passkey="${JSON.stringify({ ceremony, optionsAt, says })}"`;
}

function signInCard({ words }: Reader, status: number, content: Content): View {
  return {
    title: words.signInTitle,
    status,
    assets: ['passkeys.js'],
    content: html`<section class="card narrow"><h1>${words.signInTitle}</h1>${content}</section>`,
  };
}

/** For somebody with no session. `problem` says why their last try failed, and `back` is the page that they wanted. */
export function waysInView(
  reader: Reader,
  status: number,
  { problem, back }: { problem?: string; back?: string },
): View {
  const { language } = reader;
  const attributes = passkeyAttributes(reader, 'get', at`/passkey-sign-in/options`);
  return signInCard(reader, status, [
    problem && notice('bad', problem),
    html`<form method="post" action="${at`/passkey-sign-in`}" ${attributes}>${hidden('back', back)}<button class="wide">${PASSKEY_WORDING[language].signIn}</button></form>
<p class="below">${PROBLEM_WORDING[language].unauthorized}</p>`,
  ]);
}

/** What a sign-in link opens. Only its button uses the link up, so a preview robot cannot. */
export function signInView(reader: Reader, memberName: string | null): View {
  const { words } = reader;
  if (memberName === null) return waysInView(reader, 410, { problem: words.linkIsOver });
  const form = html`<form method="post"><button class="wide">${words.signInAs(memberName)}</button></form>`;
  return signInCard(reader, 200, html`<p>${words.signInTerms}</p>${form}`);
}
