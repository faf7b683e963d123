import { findCorrections, readInbox, type Cursor } from '../../domain/documents/inbox.ts';
import { INBOX_PATH, PROOFS_PATH, SEND_PATH } from '../../domain/web-inbox/paths.ts';
import { findConfirmedSendings, readReceipts } from '../../domain/web-inbox/receipts.ts';
import { readWithdrawn } from '../../domain/web-inbox/withdrawn.ts';
import { html, type Content, type Html } from '../../platform/text/html.ts';
import { oneLine } from '../../platform/text/one-line.ts';
import { withQuery } from '../addresses.ts';
import { requestCards } from '../files/request-cards.ts';
import { FILE_WORDING } from '../files/wording.ts';
import { PROOF_WORDING } from '../proofs/wording.ts';
import type { Page, SignedInVisit } from '../route.ts';
import { WORDING } from '../wording.ts';
import { termsOfLinks } from './forms.ts';
import { sendingCard } from './sending-card.ts';
import { DOCUMENT_WORDING } from './wording.ts';

const PAGE_SIZE = 30;
/** As long as a document's name can be. */
const MAX_QUERY_LENGTH = 255;
const CURSOR = /^(older|newer)\.(\d{1,16})\.([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$/;

const writeCursor = ({ towards, createdMicros, id }: Cursor): string =>
  `${towards}.${createdMicros}.${id}`;

function readCursor(text: string | null): Cursor | undefined {
  const [, towards, micros, id] = CURSOR.exec(text ?? '') ?? [];
  if (!id) return undefined;
  return { towards: towards === 'newer' ? 'newer' : 'older', createdMicros: Number(micros), id };
}

function searchBox({ words }: SignedInVisit, query: string): Html {
  const { search, find } = words(DOCUMENT_WORDING);
  return html`<search><form action="${INBOX_PATH}">
<input type="search" name="q" value="${query}" maxlength="${MAX_QUERY_LENGTH}" autocomplete="off" aria-label="${search}" placeholder="${search}">
<button class="action second">${find}</button>
</form></search>`;
}

function pager(visit: SignedInVisit, here: string, cursors: (Cursor | undefined)[]): Content {
  const words = visit.words(DOCUMENT_WORDING);
  const links = cursors.flatMap((cursor) => {
    if (!cursor) return [];
    const rel = cursor.towards === 'older' ? 'next' : 'prev';
    return html`<a rel="${rel}" href="${withQuery(here, { page: writeCursor(cursor) })}">${words[cursor.towards]}</a>`;
  });
  return links.length > 0 && html`<nav class="pages" aria-label="${words.pages}">${links}</nav>`;
}

function sendLink({ settings, words }: SignedInVisit): Content {
  return (
    settings.policies.incoming.accept &&
    html`<a class="action second" href="${SEND_PATH}">${words(FILE_WORDING).title}</a>`
  );
}

async function withdrawnNotice(visit: SignedInVisit): Promise<Content> {
  const recalled = await readWithdrawn(visit.database, visit.session.account.id);
  const lines = recalled.map(
    ({ name, recalledAt }) => html`<br><b>${name}</b> · ${visit.formats.date(recalledAt)}`,
  );
  return (
    lines.length > 0 &&
    html`<p class="notice">${visit.words(DOCUMENT_WORDING).withdrawn}${lines}</p>`
  );
}

/** A page of the inbox, of a search in it, or of one sending. */
export async function listPage(visit: SignedInVisit, sendingId?: string): Promise<Page> {
  const { database, session, path } = visit;
  const { id: accountId, clientNames } = session.account;
  const words = visit.words(DOCUMENT_WORDING);
  const query = oneLine((visit.query.get('q') ?? '').slice(0, MAX_QUERY_LENGTH).toWellFormed());
  const cursor = readCursor(visit.query.get('page'));
  const page = await readInbox(database, {
    accountId,
    query,
    sendingId,
    cursor,
    pageSize: PAGE_SIZE,
  });

  const documentIds = page.entries.map(({ id }) => id);
  const sendingIds = page.groups.flatMap(({ sending }) => sending?.id ?? []);
  const facts = {
    here: withQuery(path, { q: query, page: cursor && writeCursor(cursor) }),
    receipts: await readReceipts(database, accountId, documentIds),
    corrections: await findCorrections(database, accountId, documentIds),
    confirmedSendings: await findConfirmedSendings(database, accountId, sendingIds),
  };
  const title = visit.words(WORDING).myDocuments;
  const isEmpty = documentIds.length === 0;
  const isFront = !sendingId && !query && !cursor;
  const cards = page.groups.map((group) => sendingCard(visit, group, facts));
  const requests = isFront ? await requestCards(visit) : [];
  // A notice leads here, and on a phone a request would push its documents off the screen.
  const leads = requests.length > 0 && page.groups[0]?.entries.some((entry) => !entry.downloaded);
  return {
    title,
    at: facts.here,
    content: html`<h1>${title}</h1>
${clientNames.length === 1 && html`<p class="soft">${clientNames[0]}</p>`}
${isFront && [await withdrawnNotice(visit), leads && cards[0], requests, sendLink(visit)]}
${!sendingId && (query !== '' || !isEmpty) && searchBox(visit, query)}
${(sendingId || query) && html`<p><a href="${INBOX_PATH}">${words.allDocuments}</a></p>`}
${cards.slice(leads ? 1 : 0)}
${pager(visit, facts.here, [page.newer, page.skip ?? page.older])}
${isEmpty ? html`<div class="card">${query ? words.nothingFound : words.empty}</div>` : termsOfLinks(visit)}
${!sendingId && !query && html`<p class="soft"><a href="${PROOFS_PATH}">${visit.words(PROOF_WORDING).list}</a></p>`}`,
  };
}
