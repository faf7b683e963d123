import type { RecordAccount } from '../../../domain/board/record-accounts.ts';
import { WITHDRAWN } from '../../../domain/board/stages.ts';
import { handoverWords } from '../../../domain/board/standing.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { stageInFull } from '../board/stage-badge.ts';
import { BOARD_WORDING } from '../board/wording.ts';
import { accountWords } from '../clients/accounts.ts';
import { audienceWords } from '../documents/audience.ts';
import { DOCUMENT_WORDING } from '../documents/wording.ts';
import { actorWords, eventsTable } from '../journal/events-table.ts';
import { at, type Reader, type View, type Visit } from '../page.ts';
import { card, facts, heading, notice, printButton, table, time } from '../parts.ts';
import { proofButton, sealCard } from './seal-card.ts';
import { RECORD_WORDING } from './wording.ts';

function accountsTable(reader: Reader, accounts: RecordAccount[]): Html {
  const words = RECORD_WORDING[reader.language];
  const who = ({ account, ...rest }: RecordAccount): Html =>
    account === null ? html`${words.erased}` : accountWords(reader, { ...rest, account });
  const inviter = ({ invitedBy, invitedByName, invitedAt }: RecordAccount): Html =>
    invitedBy
      ? html`${actorWords(reader, invitedBy, invitedByName)}<small>${time(reader, invitedAt)}</small>`
      : html`—`;
  const period = ({ boundAt, unboundAt, blockedAt }: RecordAccount): Html => {
    const end = unboundAt
      ? words.unbound(reader.formats.time(unboundAt))
      : blockedAt && words.blocked(reader.formats.time(blockedAt));
    return html`${time(reader, boundAt)}${end && html`<small>${end}</small>`}`;
  };
  return table(
    accounts,
    [
      [reader.words.account, who],
      [words.invitedBy, inviter],
      [words.access, period],
    ],
    words.noAccounts,
  );
}

export async function recordView(visit: Visit): Promise<View> {
  const record = await visit.call('getDeliveryRecord', { params: visit.params });
  const { document, stage, collectedAt } = record;
  const { language } = visit;
  const [words, ofDocuments] = [RECORD_WORDING[language], DOCUMENT_WORDING[language]];
  // A download's events are seconds apart.
  const formats = { ...visit.formats, time: visit.formats.exactTime };
  const reader = { ...visit, formats };

  const present = new Map(
    record.accounts
      .filter(({ unboundAt }) => !unboundAt)
      .map(({ account, name }) => [account, `${name ?? ''} (ID ${account})`]),
  );
  const particulars: Parameters<typeof facts>[0] = [
    [visit.words.document, html`<a href="${at`/documents/${document.id}`}">${document.name}</a>`],
    [visit.words.client, `${document.clientName} (${document.client})`],
    [ofDocuments.audience, audienceWords(reader, document.accounts, present)],
    [visit.words.size, words.bytes(document.size)],
    ['SHA-256', html`<code>${document.sha256}</code>`],
    [words.id, html`<code>${document.id}</code>`],
    [BOARD_WORDING[language].stage, stageInFull(reader, record)],
  ];
  if (WITHDRAWN.includes(stage) && collectedAt) {
    particulars.push([words.collected, time(reader, collectedAt)]);
  }
  const { supersededBy } = document;
  if (supersededBy) {
    const link = html`<a href="${at`/documents/${supersededBy}/record`}"><code>${supersededBy}</code></a>`;
    particulars.push([words.correction, link]);
  }
  const lateSeals = new Map(record.events.map((event) => [event.id, event.sealedAfterwardsAt]));
  const timeNote = (eventId: number): string | undefined => {
    const sealedAt = lateSeals.get(eventId);
    return sealedAt ? words.seal.afterwards(formats.time(sealedAt)) : undefined;
  };
  const made = words.made(record.office, formats.time(record.madeAt), record.timeZone);
  return {
    title: `${ofDocuments.record}: ${document.name}`,
    assets: ['record.css', 'buttons.js'],
    content: html`${heading(
      html`${ofDocuments.record}<small>${made}</small>`,
      html`${proofButton(visit, at`/documents/${document.id}/proof`)}
${printButton(visit)}`,
    )}
${card(null, facts(particulars))}
${card(words.accounts, accountsTable(reader, record.accounts))}
${card(ofDocuments.events, [
  eventsTable(reader, record.events, { ofOneDocument: true, timeNote }),
  record.moreEvents && notice('warn', words.moreEvents),
  html`<p class="soft">${handoverWords(record, language)} ${words.names}</p>`,
])}
${sealCard(visit, record)}`,
  };
}
