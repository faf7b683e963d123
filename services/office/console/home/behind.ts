import { html, type Html } from '../../../platform/text/html.ts';
import { sendingRows } from '../board/sending-rows.ts';
import { BOARD_WORDING } from '../board/wording.ts';
import { clientLink } from '../documents/documents-table.ts';
import { putOffWords, undoPutOffButton } from '../follow-up/follow-up-card.ts';
import { FOLLOW_UP_WORDING } from '../follow-up/wording.ts';
import { at, type Visit } from '../page.ts';
import { card, fold, table } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { HOME_WORDING } from './wording.ts';

const SHOWN_SENDINGS = 15;

/** The member's own clients first, and within each part those who have waited longest. */
export async function behindCard(visit: Visit): Promise<Html> {
  const { call, language } = visit;
  const [words, ofFollowUp] = [HOME_WORDING[language], FOLLOW_UP_WORDING[language]];
  const [{ sendings, next }, putOffs] = await Promise.all([
    call('readSendingBoard', {
      query: { stage: 'behind', order: 'oldest', limit: SHOWN_SENDINGS },
    }),
    readAll('putOffs', (query) => call('listPutOffs', { query })),
  ]);
  const putOffRows = table(
    putOffs,
    [
      [visit.words.client, ({ client, clientName }) => clientLink(client, clientName)],
      [ofFollowUp.putOffs, ({ until }) => putOffWords(visit, until)],
      ['', ({ client }) => undoPutOffButton(visit, client)],
    ],
    '',
  );
  return card(words.behind, [
    sendingRows(visit, sendings, words.nobodyBehind),
    sendings.length > 0 &&
      html`<div class="actions below">${next && html`<a class="button secondary" href="${at`/board?stage=behind`}">${words.allBehind}</a>`}<a class="button secondary" href="${at`/calls`}">${BOARD_WORDING[language].calls}</a></div>`,
    putOffs.length > 0 && fold(`${ofFollowUp.putOffs}: ${putOffs.length}`, putOffRows),
  ]);
}
