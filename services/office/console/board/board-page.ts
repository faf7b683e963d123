import type { BoardRow } from '../../../domain/board/read-board.ts';
import { STAGE_WORDING } from '../../../domain/board/stage-wording.ts';
import { STAGES } from '../../../domain/board/stages.ts';
import { standingNotes } from '../../../domain/board/standing.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { readStaff, responsibleFilter } from '../clients/responsible.ts';
import { clientLink } from '../documents/documents-table.ts';
import { DOCUMENT_WORDING } from '../documents/wording.ts';
import { filterForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import {
  badge,
  heading,
  notice,
  PAGE_ROWS,
  pager,
  selectField,
  table,
  textField,
  time,
} from '../parts.ts';
import { progressCharts } from './charts.ts';
import { stageBadge } from './stage-badge.ts';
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

function stageCell(visit: Visit, row: BoardRow): Html {
  const { stage, remindedAt, collectedAt } = row;
  const { reminded } = BOARD_WORDING[visit.language];
  const notes = [
    ...standingNotes(row, visit.language),
    remindedAt && !collectedAt && reminded(visit.formats.date(remindedAt)),
  ];
  return html`${stageBadge(visit, stage)}${notes.map((note) => note && html`<small>${note}</small>`)}`;
}

export async function boardView(visit: Visit): Promise<View> {
  const { call, query } = visit;
  const words = BOARD_WORDING[visit.language];
  const filter = filterOf(visit);
  const { stage, ...selection } = filter;
  const progress = await call('readProgress', { query: selection });
  const { documents, next } = await call('readBoard', {
    query: { ...filter, after: query.after, limit: PAGE_ROWS },
  });
  const withQuery = (path: string, values: Record<string, string>): string =>
    `${path}?${new URLSearchParams(values).toString()}`;
  const linkTo = (stage: string): string => withQuery(at`/board`, { ...selection, stage });
  const rows = table(
    documents,
    [
      [
        visit.words.document,
        ({ id, name, batchName, forChosen }) =>
          html`<a href="${at`/documents/${id}`}">${name}</a> ${forChosen && badge('warn', DOCUMENT_WORDING[visit.language].forChosen)}${batchName && html`<small>${batchName}</small>`}`,
      ],
      [visit.words.client, ({ client, clientName }) => clientLink(client, clientName)],
      [words.stage, (row) => stageCell(visit, row)],
      [words.since, ({ stageAt }) => time(visit, stageAt)],
      [
        '',
        ({ id }) =>
          html`<a class="whole" href="${at`/documents/${id}/record`}">${words.record}</a>`,
      ],
    ],
    visit.words.nothingFound,
  );
  const actions = html`<label class="live" hidden><input type="checkbox" data-live-switch checked> ${words.live}</label>
<a class="button secondary" href="${withQuery(at`/board/export`, filter)}">${words.export}</a>`;
  return {
    title: words.title,
    // The script would ask for the refused address again and again.
    assets: ['board.css', ...(visit.refusal ? [] : ['live.js'])],
    content: html`${heading(words.title, actions)}
<div data-live-behind hidden>${notice('warn', words.behind)}</div>
${!visit.byScript && (await filters(visit))}
<section class="card" id="progress" data-live tabindex="-1">${progressCharts(visit, progress, { chosen: stage, linkTo })}</section>
<section class="card" id="rows" data-live tabindex="-1">${rows}${pager(visit, next)}</section>`,
  };
}
