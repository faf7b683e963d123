import type { PageEntry } from '../../domain/documents/inbox.ts';
import { BUNDLE_FACTS } from '../../domain/links/bundles/wording.ts';
import { subjectKey } from '../../domain/links/subject.ts';
import type { AccountSending, SendingGroup } from '../../domain/sendings/account-sendings.ts';
import { proofPath, sendingPath } from '../../domain/web-inbox/paths.ts';
import type { Receipt } from '../../domain/web-inbox/receipts.ts';
import { html, type Content, type Html } from '../../platform/text/html.ts';
import { notice, sessionForm } from '../layout.ts';
import { PROOF_WORDING } from '../proofs/wording.ts';
import type { SignedInVisit } from '../route.ts';
import { downloadForm, RECEIPTS_PATH } from './forms.ts';
import { DOCUMENT_WORDING } from './wording.ts';

/** What a list knows besides its entries. The keys are ids. */
export interface ListFacts {
  /** The list's own address, to come back to. */
  here: string;
  receipts: Map<string, Receipt>;
  corrections: Set<string>;
  confirmedSendings: Set<string>;
}

const ARROW = html`<path d="M12 4v11m-5-5 5 5 5-5M5 20h14" fill="none" stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/>`;

function row(visit: SignedInVisit, { id, name, sizeBytes }: PageEntry, facts: ListFacts): Html {
  const { formats } = visit;
  const words = visit.words(DOCUMENT_WORDING);
  const sentAt = facts.receipts.get(id)?.sentAt;
  const details = [
    formats.size(sizeBytes),
    facts.corrections.has(id) && ` · ${words.corrected}`,
    sentAt && html` · <span class="done">✓ ${words.downloaded(formats.time(sentAt))}</span>`,
  ];
  const button = html`<button><span><span class="unseen">${words.download} </span>${name} <small>${details}</small></span><svg viewBox="0 0 24 24" aria-hidden="true">${ARROW}</svg></button>`;
  return html`<li>${downloadForm(visit, { documentId: id }, button)}</li>\n`;
}

/** It is there before the download too, because the page does not change when one starts. */
function confirmation(visit: SignedInVisit, { id }: AccountSending, facts: ListFacts): Content {
  const words = visit.words(DOCUMENT_WORDING);
  if (facts.confirmedSendings.has(id)) return html`<p class="notice good">${words.confirmed}</p>`;
  const button = html`<button class="action second" aria-describedby="title-${id}">${words.received}</button>`;
  const fields = { for: subjectKey({ sendingId: id }), back: facts.here };
  return [
    visit.query.get('confirmed') === id && notice(words.thanks, 'good'),
    visit.query.get('not-spent') === id && notice(words.nothingSent),
    sessionForm(visit.session, RECEIPTS_PATH, fields, button),
  ];
}

export function sendingCard(
  visit: SignedInVisit,
  { sending, entries }: SendingGroup<PageEntry>,
  facts: ListFacts,
): Html {
  const { formats, session, path } = visit;
  const words = visit.words(DOCUMENT_WORDING);
  const rows = entries.map((entry) => row(visit, entry, facts));
  if (!sending)
    return html`<section class="card"><h2>${words.fetched}</h2><ul>${rows}</ul></section>\n`;

  const { id, title, note, documentCount } = sending;
  const date = formats.date(sending.createdAt);
  const about = [
    session.account.clientNames.length > 1 && sending.clientName,
    title !== null && date,
    visit.words(BUNDLE_FACTS).holds(documentCount, formats),
  ];
  const all = html`<button class="action" aria-describedby="title-${id}">${words.downloadAll} <small>ZIP, ${formats.size(sending.sizeBytes)}</small></button>`;
  const one = html`<button class="action" aria-describedby="title-${id}">${words.download}</button>`;
  const hasMore = entries.length < documentCount && path !== sendingPath(id);
  return html`<section class="card">
<h2 id="title-${id}">${title ?? words.untitled(date)}</h2>
<p class="soft">${about.filter(Boolean).join(' · ')}</p>
${note && html`<p class="note">${note}</p>`}
${documentCount > 1 ? downloadForm(visit, { sendingId: id }, all) : downloadForm(visit, { documentId: entries[0]!.id }, one)}
<ul>${rows}${hasMore && html`<li><a href="${sendingPath(id)}">${words.showAll(documentCount)}</a></li>`}</ul>
<div id="receipt-${id}" class="receipt">${confirmation(visit, sending, facts)}</div>
<p class="soft"><a href="${proofPath(id)}" aria-describedby="title-${id}">${visit.words(PROOF_WORDING).title}</a></p>
</section>\n`;
}
