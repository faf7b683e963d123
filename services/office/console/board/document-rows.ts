import type { BoardRow } from '../../../domain/board/read-board.ts';
import { OUTSTANDING } from '../../../domain/board/stages.ts';
import { standingNotes } from '../../../domain/board/standing.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { clientLink } from '../documents/documents-table.ts';
import { DOCUMENT_WORDING } from '../documents/wording.ts';
import { at, type Reader } from '../page.ts';
import { badge, table, time, type Column } from '../parts.ts';
import { stageBadge } from './stage-badge.ts';
import { BOARD_WORDING } from './wording.ts';

function stageCell(reader: Reader, row: BoardRow): Html {
  const { stage, remindedAt } = row;
  const { reminded } = BOARD_WORDING[reader.language];
  const notes = [
    ...standingNotes(row, reader.language),
    remindedAt && OUTSTANDING.includes(stage) && reminded(reader.formats.date(remindedAt)),
  ];
  return html`${stageBadge(reader, stage)}${notes.map((note) => note && html`<small>${note}</small>`)}`;
}

export function documentRows(
  reader: Reader,
  documents: readonly BoardRow[],
  { ofOneSending = false } = {},
): Html {
  const words = BOARD_WORDING[reader.language];
  const columns: Column<BoardRow>[] = [
    [
      reader.words.document,
      ({ id, name, batchName, forChosen }) =>
        html`<a href="${at`/documents/${id}`}">${name}</a> ${forChosen && badge('warn', DOCUMENT_WORDING[reader.language].forChosen)}${batchName && !ofOneSending && html`<small>${batchName}</small>`}`,
    ],
    [words.stage, (row) => stageCell(reader, row)],
    [words.since, ({ stageAt }) => time(reader, stageAt)],
    [
      '',
      ({ id }) => html`<a class="whole" href="${at`/documents/${id}/record`}">${words.record}</a>`,
    ],
  ];
  if (!ofOneSending) {
    columns.splice(1, 0, [reader.words.client, (row) => clientLink(row.client, row.clientName)]);
  }
  return table(documents, columns, reader.words.nothingFound);
}
