import { subjectKey, type Subject } from '../../domain/links/subject.ts';
import { INBOX_PATH } from '../../domain/web-inbox/paths.ts';
import { mintSecret } from '../../platform/secrets.ts';
import { html, type Html } from '../../platform/text/html.ts';
import { sessionForm } from '../layout.ts';
import type { SignedInVisit } from '../route.ts';
import { DOCUMENT_WORDING } from './wording.ts';

export const LINKS_PATH = `${INBOX_PATH}/links`;
export const RECEIPTS_PATH = `${INBOX_PATH}/receipts`;

/** Its nonce serves twice: for the link that is made, and for the issuer's claim of that link. */
export function downloadForm(
  { session }: SignedInVisit,
  subject: Subject,
  button: Html,
  more: { cut?: number } = {},
): Html {
  return sessionForm(
    session,
    LINKS_PATH,
    { for: subjectKey(subject), nonce: mintSecret(), ...more },
    button,
  );
}

export function termsOfLinks({ settings, words, formats }: SignedInVisit): Html {
  const { ttlMs, retryCap, reissueCount } = settings.policies.links;
  const { terms, another, notYou } = words(DOCUMENT_WORDING);
  return html`<p class="soft">${terms(formats.duration(ttlMs), retryCap, formats)} ${reissueCount > 0 && another} ${notYou}</p>`;
}
