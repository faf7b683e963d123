import { handoverWords } from '../../../domain/board/standing.ts';
import type { BoundAccount } from '../../../domain/directory/client-accounts.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { stageInFull } from '../board/stage-badge.ts';
import { BOARD_WORDING } from '../board/wording.ts';
import type { AnswerOf } from '../caller.ts';
import { readAccounts } from '../clients/accounts.ts';
import { eventsTable } from '../journal/events-table.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, confirmation, facts, heading, notice, PAGE_ROWS, pager, time } from '../parts.ts';
import { sendingCard } from '../sendings/sending-card.ts';
import { audienceCard } from './audience-card.ts';
import { CORRECTION_WORDING } from './correction-wording.ts';
import { clientLink } from './documents-table.ts';
import { linksTable, type Link } from './links-table.ts';
import { readRelated, recallWarnings, relatedFacts } from './related-documents.ts';
import { DOCUMENT_WORDING } from './wording.ts';

interface Subject {
  document: AnswerOf<'getDocument'>;
  client: AnswerOf<'getClient'>;
  accounts: BoundAccount[];
  links: Link[];
}

async function readSubject(visit: Visit): Promise<Subject> {
  const { call, params } = visit;
  const document = await call('getDocument', { params });
  const [client, accounts, { links }] = await Promise.all([
    call('getClient', { params: { code: document.client } }),
    readAccounts(visit, document.client),
    call('listLinks', { params }),
  ]);
  const names = new Map<number | null, string | null>(accounts.map((a) => [a.account, a.name]));
  const named = links.map((link) => ({
    ...link,
    accountName: names.get(link.account) ?? String(link.account ?? '—'),
  }));
  return { document, client, accounts, links: named };
}

function withdrawal(
  visit: Visit,
  { recalledAt, supersededBy, replaces }: Subject['document'],
): Html {
  const words = DOCUMENT_WORDING[visit.language];
  const recalled = recalledAt && words.recalledAt(visit.formats.time(recalledAt));
  return supersededBy
    ? html`${words.supersededBy} ${recalled} <a href="${at`/documents/${supersededBy}`}">${words.openCorrected}</a>`
    : html`${recalled} ${replaces && CORRECTION_WORDING[visit.language].didNotReturn}`;
}

export async function documentView(visit: Visit): Promise<View> {
  const words = DOCUMENT_WORDING[visit.language];
  const { document, client, accounts, links } = await readSubject(visit);
  const { id, name, reference, recalledAt, deletedAt, supersededBy } = document;
  const { events, next } = await visit.call('readJournal', {
    query: { document: id, order: 'newest', after: visit.query.after, limit: PAGE_ROWS },
  });
  const record = await visit.call('getDeliveryRecord', { params: { id } });
  const { replace, done } = CORRECTION_WORDING[visit.language];
  const doneWords =
    !recalledAt && Object.entries(done).find(([key]) => key === visit.query.done)?.[1];
  const actions = html`<a class="button secondary" href="${at`/documents/${id}/record`}">${words.record}</a>
${!supersededBy && visit.may('addDocument') && html`<a class="button secondary" href="${at`/documents/${id}/replace`}">${replace}</a>`}
${!recalledAt && !deletedAt && visit.may('recallDocument') && html`<a class="button secondary" href="${at`/documents/${id}/recall`}">${words.recall}</a>`}`;
  const particulars = facts([
    [visit.words.client, clientLink(client.code, client.name)],
    [BOARD_WORDING[visit.language].stage, stageInFull(visit, record)],
    [words.added, time(visit, document.createdAt)],
    ...(reference ? [[words.reference, reference] satisfies [string, string]] : []),
    ...relatedFacts(visit, await readRelated(visit, document)),
    [visit.words.size, visit.formats.size(document.size)],
    ['SHA-256', html`<code>${document.sha256}</code>`],
  ]);
  return {
    title: name,
    assets: ['audience.js'],
    content: html`${heading(name, actions)}
${doneWords && notice('good', doneWords)}
${(supersededBy ?? recalledAt) && notice('warn', withdrawal(visit, document))}
${deletedAt && notice('warn', words.deletedAt(visit.formats.time(deletedAt)))}
${card(null, particulars)}
${await sendingCard(visit, document)}
${audienceCard(visit, document, accounts)}
${card(words.links, linksTable(visit, links))}
${card(words.events, [
  eventsTable(visit, events, { ofOneDocument: true }),
  pager(visit, next),
  html`<p class="soft">${handoverWords(record, visit.language)}</p>`,
])}`,
  };
}

export async function recallView(visit: Visit): Promise<View> {
  const words = DOCUMENT_WORDING[visit.language];
  const { document, client, links } = await readSubject(visit);
  const taken = links.filter(({ state, sentAt }) => sentAt !== null || state === 'spent');
  const takers = [...new Set(taken.map((link) => link.accountName))].join(', ');
  return confirmation(visit, {
    title: words.recallTitle,
    content: html`${facts([
      [visit.words.document, document.name],
      [visit.words.client, clientLink(client.code, client.name)],
    ])}
${recallWarnings(visit, await readRelated(visit, document))}
${takers ? notice('warn', words.taken(takers)) : notice('plain', words.notTaken)}
<p>${words.recallTerms}</p>`,
    yes: words.recall,
    back: at`/documents/${document.id}`,
  });
}
