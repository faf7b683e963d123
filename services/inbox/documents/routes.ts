import { z } from 'zod';
import { readEntries } from '../../domain/documents/inbox.ts';
import { readProspect } from '../../domain/links/issuing/prospect.ts';
import { readAccountSendings } from '../../domain/sendings/account-sendings.ts';
import { documentPath, INBOX_PATH, sendingPath } from '../../domain/web-inbox/paths.ts';
import { html } from '../../platform/text/html.ts';
import { messagePage } from '../layout.ts';
import type { Page, Route, SignedInVisit } from '../route.ts';
import { confirm, download } from './actions.ts';
import { downloadForm, LINKS_PATH, RECEIPTS_PATH, termsOfLinks } from './forms.ts';
import { listPage } from './list-page.ts';
import { refusalPage } from './refusal-page.ts';
import { DOCUMENT_WORDING } from './wording.ts';

async function sendingPage(visit: SignedInVisit): Promise<Page> {
  const { database, session, parameter: sendingId } = visit;
  if (!z.regexes.guid.test(sendingId)) return refusalPage(visit, { kind: 'no-right' });
  const accountId = session.account.id;
  const [sending] = await readAccountSendings(database, accountId, [sendingId]);
  if (sending) return listPage(visit, sendingId);
  return refusalPage(visit, await readProspect(database, { accountId, sendingId }));
}

/** Where "New link" on the page of a dead link leads. */
async function documentPage(visit: SignedInVisit): Promise<Page> {
  const { database, session, formats, parameter: documentId } = visit;
  if (!z.regexes.guid.test(documentId)) return refusalPage(visit, { kind: 'no-right' });
  const accountId = session.account.id;
  const [entry] = await readEntries(database, accountId, [documentId]);
  if (!entry) return refusalPage(visit, await readProspect(database, { accountId, documentId }));
  const words = visit.words(DOCUMENT_WORDING);
  const facts = [entry.clientName, formats.date(entry.createdAt), formats.size(entry.sizeBytes)];
  const message = { heading: entry.name, text: facts.filter(Boolean).join(' · ') };
  const page = messagePage(visit, 200, message, [
    downloadForm(visit, { documentId }, html`<button class="action">${words.download}</button>`),
    termsOfLinks(visit),
    html`<p><a href="${INBOX_PATH}">${words.allDocuments}</a></p>`,
  ]);
  return { ...page, title: words.download };
}

export const DOCUMENT_ROUTES: Route[] = [
  { method: 'GET', path: INBOX_PATH, for: 'signed-in', answer: (visit) => listPage(visit) },
  { method: 'GET', path: sendingPath('*'), for: 'signed-in', answer: sendingPage },
  { method: 'GET', path: documentPath('*'), for: 'signed-in', answer: documentPage },
  { method: 'POST', path: LINKS_PATH, for: 'signed-in', answer: download },
  { method: 'POST', path: RECEIPTS_PATH, for: 'signed-in', answer: confirm },
];
