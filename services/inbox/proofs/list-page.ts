import { z } from 'zod';
import { listProvableSendings } from '../../domain/sendings/provable-sendings.ts';
import { INBOX_PATH, proofPath, PROOFS_PATH } from '../../domain/web-inbox/paths.ts';
import { html } from '../../platform/text/html.ts';
import { withQuery } from '../addresses.ts';
import { DOCUMENT_WORDING } from '../documents/wording.ts';
import type { Page, SignedInVisit } from '../route.ts';
import { PROOF_WORDING } from './wording.ts';

const PAGE_SIZE = 30;

/** The way to the proof of a sending that has left the inbox, after a recall or a deletion. */
export async function proofsPage(visit: SignedInVisit): Promise<Page> {
  const { database, session, formats } = visit;
  const [words, ofDocuments] = [visit.words(PROOF_WORDING), visit.words(DOCUMENT_WORDING)];
  const after = z.guid().safeParse(visit.query.get('after')).data;
  const { items, next } = await listProvableSendings(database, session.account.id, {
    after,
    limit: PAGE_SIZE,
  });
  const rows = items.map(({ id, title, clientName, createdAt }) => {
    const date = formats.date(createdAt);
    const about = [session.account.clientNames.length > 1 && clientName, title !== null && date];
    return html`<li class="entry"><a href="${proofPath(id)}">${title ?? ofDocuments.untitled(date)}</a><small>${about.filter(Boolean).join(' · ')}</small></li>\n`;
  });
  return {
    title: words.list,
    content: html`<h1>${words.list}</h1>
<p><a href="${INBOX_PATH}">${ofDocuments.allDocuments}</a></p>
<div class="card">${rows.length > 0 ? html`${words.listed}<ul>${rows}</ul>` : words.none}</div>
${next && html`<nav class="pages" aria-label="${ofDocuments.pages}"><a rel="next" href="${withQuery(PROOFS_PATH, { after: next })}">${ofDocuments.older}</a></nav>`}`,
  };
}
