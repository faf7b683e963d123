import { STAGE_WORDING } from '../../../domain/board/stage-wording.ts';
import { STAGES } from '../../../domain/board/stages.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { readStaff, responsibleFilter } from '../clients/responsible.ts';
import { filterForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import { heading, notice, PAGE_ROWS, pager, selectField, textField } from '../parts.ts';
import { progressCharts } from './charts.ts';
import { documentRows } from './document-rows.ts';
import { sendingRows } from './sending-rows.ts';
import { BOARD_WORDING } from './wording.ts';

const OFFERED_BATCHES = 12;
const FILTERS = ['responsible', 'client', 'batch', 'from', 'to', 'stage'];

export function filterOf({ query }: Visit): Record<string, string> {
  return Object.fromEntries(FILTERS.flatMap((name) => (query[name] ? [[name, query[name]]] : [])));
}

async function filters(visit: Visit): Promise<Html> {
  const { call, query, language, formats } = visit;
  const words = BOARD_WORDING[language];
  const { batches } = await call('listBatches', { query: { limit: OFFERED_BATCHES } });
  const offered = batches.filter(({ state }) => state === 'released' || state === 'recalled');
  const chosen = query.batch?.toLowerCase();
  if (chosen && !offered.some(({ id }) => id === chosen)) {
    offered.push(await call('getBatch', { params: { id: chosen } }));
  }
  const batchNames = Object.fromEntries(
    offered.map(({ id, name, createdAt }) => [id, `${name} · ${formats.date(createdAt)}`]),
  );
  const stageNames = Object.fromEntries(
    STAGES.map((key) => [key, STAGE_WORDING[language][key][0]]),
  );
  const stages = {
    '': words.anyStage,
    outstanding: words.outstanding,
    behind: words.isBehind,
    stuck: words.stuck,
    ...stageNames,
  };
  const attributes = html`type="date"`;
  const fields = html`${selectField({ label: words.batch, name: 'batch', value: chosen }, { '': words.anyBatch, ...batchNames })}
${responsibleFilter(visit, await readStaff(visit))}
${selectField({ label: words.stage, name: 'stage', value: query.stage }, stages)}
${textField({ label: words.clientCode, name: 'client', value: query.client })}
${textField({ label: words.from, name: 'from', value: query.from, attributes })}
${textField({ label: words.to, name: 'to', value: query.to, attributes })}
<button class="secondary">${words.show}</button>`;
  return filterForm(visit, fields, 'filters');
}

type RowKind = 'sendings' | 'documents';

async function rowsOf(visit: Visit, kind: RowKind): Promise<Html> {
  const query = { ...filterOf(visit), after: visit.query.after, limit: PAGE_ROWS };
  if (kind === 'documents') {
    const { documents, next } = await visit.call('readBoard', { query });
    return html`${documentRows(visit, documents)}${pager(visit, next)}`;
  }
  const order = visit.query.stage === 'behind' ? 'oldest' : 'newest';
  const { sendings, next } = await visit.call('readSendingBoard', { query: { ...query, order } });
  return html`${sendingRows(visit, sendings, visit.words.nothingFound)}${pager(visit, next)}`;
}

export async function boardView(visit: Visit, kind: RowKind): Promise<View> {
  const words = BOARD_WORDING[visit.language];
  const filter = filterOf(visit);
  const { stage, ...selection } = filter;
  const progress = await visit.call('readProgress', { query: selection });
  const rows = await rowsOf(visit, kind);
  const withQuery = (path: string, values: Record<string, string>): string =>
    [path, new URLSearchParams(values).toString()].filter(Boolean).join('?');
  // The legend counts documents, so it leads to them.
  const linkTo = (stage: string): string =>
    withQuery(at`/board/documents`, { ...selection, stage });
  const [otherPath, otherName] =
    kind === 'sendings' ? [at`/board/documents`, words.byDocument] : [at`/board`, words.bySending];
  const actions = html`<label class="live" hidden><input type="checkbox" data-live-switch checked> ${words.live}</label>
<a class="button secondary" href="${withQuery(otherPath, filter)}">${otherName}</a>
<a class="button secondary" href="${withQuery(at`/board/export`, filter)}">${words.export}</a>`;
  return {
    title: words.title,
    // The script would ask for the refused address again and again.
    assets: ['board.css', ...(visit.refusal ? [] : ['live.js'])],
    content: html`${heading(words.title, actions)}
<div data-live-behind hidden>${notice('warn', words.behind)}</div>
${!visit.byScript && (await filters(visit))}
<section class="card" id="progress" data-live tabindex="-1">${progressCharts(visit, progress, { chosen: stage, linkTo })}</section>
<section class="card" id="rows" data-live tabindex="-1">${rows}</section>`,
  };
}
