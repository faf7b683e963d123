import { confirmReceipt } from '../../domain/links/confirm-receipt.ts';
import { readProspect } from '../../domain/links/issuing/prospect.ts';
import { parseSubject } from '../../domain/links/subject.ts';
import { issueFormLink } from '../../domain/web-inbox/form-links.ts';
import { INBOX_PATH } from '../../domain/web-inbox/paths.ts';
import { mintSecret } from '../../platform/secrets.ts';
import { html } from '../../platform/text/html.ts';
import { ownAddress, withQuery } from '../addresses.ts';
import { messagePage } from '../layout.ts';
import type { Answer, SignedInVisit } from '../route.ts';
import { downloadForm } from './forms.ts';
import { refusalPage } from './refusal-page.ts';
import { DOCUMENT_WORDING } from './wording.ts';

/**
 * Makes a link, and has the browser post the same form to it. That is the claim, so one tap starts
 * the download. The link's own page is there to stop robots, and none gets past a session.
 */
export async function download(visit: SignedInVisit): Promise<Answer> {
  const { database, form, session, settings, language } = visit;
  const accountId = session.account.id;
  const subject = parseSubject(form.get('for') ?? '');
  if (!subject) return refusalPage(visit, { kind: 'no-right' });
  const issuance = await issueFormLink(database, {
    accountId,
    subject,
    sessionSecret: session.secret,
    nonce: form.get('nonce') || mintSecret(),
    locale: { language, timeZone: settings.office.timeZone },
    terms: settings.policies.links,
    mayCut: Number(form.get('cut')),
  });
  visit.linkRequests.inc({ outcome: issuance.kind });
  switch (issuance.kind) {
    case 'issued':
    case 'duplicate':
      return { to: `/d/${issuance.token}?lang=${language}`, reposts: true };
    case 'busy': {
      const words = visit.words(DOCUMENT_WORDING);
      // The form names the busy link, so that the answer cannot cut a later download.
      const button = html`<button class="action">${words.cut}</button>`;
      return messagePage(visit, 409, words.busy, [
        downloadForm(visit, subject, button, { cut: issuance.link.id }),
        html`<p><a href="${INBOX_PATH}">${words.allDocuments}</a></p>`,
      ]);
    }
    case 'no-right':
      return refusalPage(visit, await readProspect(database, { accountId, ...subject }));
    default:
      return refusalPage(visit, issuance);
  }
}

/** "I received it". It leads back to the same place in the list, which says how it went. */
export async function confirm(visit: SignedInVisit): Promise<Answer> {
  const { database, form, session } = visit;
  const subject = parseSubject(form.get('for') ?? '');
  if (!subject || !('sendingId' in subject)) return refusalPage(visit, { kind: 'no-right' });
  const confirmation = await confirmReceipt(database, {
    accountId: session.account.id,
    ...subject,
  });
  if (confirmation.kind === 'too-late') return refusalPage(visit, confirmation.prospect);
  const back = withQuery(ownAddress(form.get('back')), { [confirmation.kind]: subject.sendingId });
  return { to: `${back}#receipt-${subject.sendingId}` };
}
