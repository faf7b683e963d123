import { html, type Html } from '../../../platform/text/html.ts';
import type { AnswerOf } from '../caller.ts';
import { at, type Reader } from '../page.ts';
import { badge, table, time, type Column } from '../parts.ts';
import { CORRECTION_WORDING } from './correction-wording.ts';
import { DOCUMENT_WORDING } from './wording.ts';

type Row = AnswerOf<'listDocuments'>['documents'][number];

export function clientLink(code: string, name: string): Html {
  return html`<a href="${at`/clients/${code}`}">${name}</a><small>${code}</small>`;
}

export function documentsTable(
  reader: Reader,
  documents: readonly Row[],
  { ofOneClient = false, empty = DOCUMENT_WORDING[reader.language].none } = {},
): Html {
  const words = DOCUMENT_WORDING[reader.language];
  const columns: Column<Row>[] = [
    [
      reader.words.document,
      ({ id, name, recalledAt, deletedAt, supersededBy, accounts, signs, sendingTitle }) =>
        html`<a href="${at`/documents/${id}`}">${name}</a> ${signs && badge('plain', CORRECTION_WORDING[reader.language].signatureBadge)} ${supersededBy ? badge('plain', words.superseded) : recalledAt && badge('bad', words.recalled)} ${deletedAt && badge('plain', words.deleted)} ${accounts && badge('warn', words.forChosen)}${sendingTitle && html`<small>${sendingTitle}</small>`}`,
    ],
    [
      reader.words.size,
      ({ size }) => html`<span class="whole">${reader.formats.size(size)}</span>`,
    ],
    [words.added, ({ createdAt }) => time(reader, createdAt)],
  ];
  if (!ofOneClient) {
    columns.splice(1, 0, [reader.words.client, (row) => clientLink(row.client, row.clientName)]);
  }
  return table(documents, columns, empty);
}
