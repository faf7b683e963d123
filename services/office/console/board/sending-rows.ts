import type { SendingRow } from '../../../domain/board/read-sending-board.ts';
import type { SendingTally } from '../../../domain/board/sending-tally.ts';
import { STAGE_WORDING } from '../../../domain/board/stage-wording.ts';
import { isItemStage } from '../../../domain/board/stages.ts';
import { failureWords } from '../../../domain/board/standing.ts';
import { sendingName, tallyWords } from '../../../domain/board/tally-wording.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { AnswerOf } from '../caller.ts';
import { callInBrief, putOffWords } from '../follow-up/follow-up-card.ts';
import { FOLLOW_UP_WORDING } from '../follow-up/wording.ts';
import { at, type Reader, type Visit } from '../page.ts';
import { badge, table } from '../parts.ts';
import { itemBadge } from '../requests/item-badge.ts';
import { REQUESTS_WORDING } from '../requests/wording.ts';
import { stageBadge } from './stage-badge.ts';
import { BOARD_WORDING } from './wording.ts';

type Row = AnswerOf<'readSendingBoard'>['sendings'][number];

export const sendingPage = ({ id, due }: SendingTally): string =>
  due === null ? at`/sendings/${id}` : at`/requests/${id}`;

export function progressCell(reader: Reader, row: SendingRow): Html {
  const { stage, obstacle, invitationRefused, onPaper } = row;
  const { language } = reader;
  return html`<div>${tallyWords(row, language)}</div>${isItemStage(stage) ? itemBadge(reader, stage) : stageBadge(reader, stage)} ${[
    obstacle && obstacle !== stage && badge('bad', STAGE_WORDING[language][obstacle][0]),
    invitationRefused && html`<small>${failureWords('invitation-refused', language)}</small>`,
    onPaper > 0 && html`<small>${FOLLOW_UP_WORDING[language].onPaper(onPaper)}</small>`,
  ]}`;
}

function followUpCell(reader: Reader, { needsCall, putOffUntil, lastCall }: Row): Content {
  const { language } = reader;
  return [
    needsCall && html`<span class="whole">${badge('warn', BOARD_WORDING[language].stuck)}</span>`,
    putOffUntil && badge('plain', putOffWords(reader, putOffUntil)),
    lastCall &&
      html`<small class="call">${FOLLOW_UP_WORDING[language].lastCall} ${callInBrief(reader, lastCall)}</small>`,
  ];
}

export function sendingRows(visit: Visit, sendings: readonly Row[], empty: string): Html {
  const { language, formats, staff } = visit;
  const words = BOARD_WORDING[language];
  return table(
    sendings,
    [
      [
        words.sending,
        (row) =>
          html`<a href="${sendingPage(row)}">${sendingName(row, language)}</a><small>${formats.date(row.createdAt)}${row.due && ` · ${REQUESTS_WORDING[language].dueOn(formats.calendarDate(row.due))}`}${row.batchName && ` · ${row.batchName}`}</small>`,
      ],
      [
        visit.words.client,
        ({ client, clientName, responsible }) =>
          html`<a href="${at`/clients/${client}`}">${clientName}</a><small>${client}${responsible && html` · ${responsible.id === staff.id ? html`<b>${words.mine}</b>` : responsible.name}`}</small>`,
      ],
      [words.progress, (row) => progressCell(visit, row)],
      [words.followUp, (row) => followUpCell(visit, row)],
    ],
    empty,
  );
}
