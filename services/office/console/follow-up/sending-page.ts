import type { SendingRow } from '../../../domain/board/read-sending-board.ts';
import { OUTSTANDING } from '../../../domain/board/stages.ts';
import { sendingName } from '../../../domain/board/tally-wording.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { documentRows } from '../board/document-rows.ts';
import { progressCell } from '../board/sending-rows.ts';
import { contactLines } from '../board/calls-page.ts';
import { BOARD_WORDING } from '../board/wording.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { clientLink } from '../documents/documents-table.ts';
import { postForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, facts, heading, hidden, PAGE_ROWS, pager, time } from '../parts.ts';
import { proofButton } from '../record/seal-card.ts';
import { SENDING_WORDING } from '../sendings/wording.ts';
import { shownWords } from '../sendings/words-fields.ts';
import { followUpCard } from './follow-up-card.ts';
import { followUpReport } from './report.ts';
import { FOLLOW_UP_WORDING } from './wording.ts';

function actions(visit: Visit, { id, stage, onPaper, lastAddedAt }: SendingRow): Html {
  const words = FOLLOW_UP_WORDING[visit.language];
  const isOutstanding = OUTSTANDING.some((each) => each === stage);
  const mark = html`${hidden('addedUntil', lastAddedAt.toISOString())}<button class="secondary">${words.paper}</button>`;
  return html`<div class="actions">${[
    isOutstanding &&
      postForm(visit, at`/sendings/${id}/reminder`, html`<button>${words.remind}</button>`),
    isOutstanding && postForm(visit, at`/sendings/${id}/paper`, mark),
    onPaper > 0 &&
      postForm(
        visit,
        at`/sendings/${id}/paper/undo`,
        html`<button class="secondary">${words.undoPaper}</button>`,
      ),
  ]}</div>${isOutstanding && html`<small class="below">${words.paperTerms}</small>`}`;
}

/** What a row of the board opens to. */
export async function sendingView(visit: Visit): Promise<View> {
  const { call, params, query, language } = visit;
  const words = BOARD_WORDING[language];
  const sending = await call('getSending', { params });
  // Before the documents are read, so that the paper mark covers none that the page does not show.
  const [row] = (await call('readSendingBoard', { query: { sending: sending.id } })).sendings;
  const [client, { documents, next }, followUp] = await Promise.all([
    call('getClient', { params: { code: sending.client } }),
    call('readBoard', { query: { sending: sending.id, after: query.after, limit: PAGE_ROWS } }),
    followUpCard(visit, sending.client),
  ]);
  const title = row
    ? sendingName(row, language)
    : (sending.title ?? SENDING_WORDING[language].untitled);
  const particulars: Parameters<typeof facts>[0] = [
    [visit.words.client, clientLink(client.code, client.name)],
    [words.sentAt, time(visit, sending.createdAt)],
  ];
  if (client.contacts.length > 0) {
    particulars.splice(1, 0, [CLIENT_WORDING[language].contacts, contactLines(client)]);
  }
  if (row) particulars.push([words.progress, progressCell(visit, row)]);
  return {
    title: `${title} · ${client.name}`,
    content: html`${heading(title, documents.length > 0 && proofButton(visit, at`/sendings/${sending.id}/proof`))}
${followUpReport(visit)}
${card(null, [
  sending.note && shownWords({ note: sending.note }),
  facts(particulars),
  row && visit.may('remindNow') && actions(visit, row),
])}
${card(words.documents, [documentRows(visit, documents, { ofOneSending: true }), pager(visit, next)])}
${followUp}`,
  };
}
