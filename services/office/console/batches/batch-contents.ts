import { explainFile } from '../../../domain/batches/plan-wording.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { at, type Visit } from '../page.ts';
import { badge, card, pager, table } from '../parts.ts';
import { clientLabel } from './client-label.ts';
import { BATCH_WORDING } from './wording.ts';

const FILES_A_PAGE = 500;
const TONES = { missing: 'warn', waiting: 'plain', sent: 'good', recalled: 'bad' } as const;

/** What a batch held back, and then its files by client. */
export async function contentsCards(visit: Visit, wasSeen: boolean): Promise<Html> {
  const words = BATCH_WORDING[visit.language];
  const { files, next } = await visit.call('listBatchFiles', {
    params: visit.params,
    query: { after: visit.query.after, limit: FILES_A_PAGE },
  });
  const held = files.filter(({ state }) => state === 'held');
  const heldTable = table(
    held,
    [
      [words.file, ({ name }) => name],
      [visit.words.client, ({ client, clientName }) => client && clientLabel(clientName, client)],
      [words.why, ({ reason }) => reason && explainFile({ reason }, visit.language)],
    ],
    '',
  );
  const going = files.flatMap(({ state, ...file }) => (state === 'held' ? [] : { ...file, state }));
  const shares = [...Map.groupBy(going, ({ client }) => client!)].map(([code, own]) => {
    const rows = own.map(
      ({ name, state, document }) =>
        html`<li><span>${document ? html`<a href="${at`/documents/${document}`}">${name}</a>` : name}</span>${badge(TONES[state], words.fileStates[state])}</li>`,
    );
    return html`<div class="share"><h3><a href="${at`/clients/${code}`}">${clientLabel(own[0]!.clientName, code)}</a></h3><ul class="lines">${rows}</ul></div>`;
  });
  return html`<div id="contents">${held.length > 0 && card(words.heldBack, heldTable)}
${shares.length > 0 && card(wasSeen ? words.contentsSent : words.contents, shares)}${pager(visit, next)}</div>`;
}
