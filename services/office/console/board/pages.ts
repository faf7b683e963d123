import { Readable } from 'node:stream';
import { boardExport } from '../../../domain/board/board-export.ts';
import type { BoardRow } from '../../../domain/board/read-board.ts';
import { CSV_MEDIA_TYPE } from '../../../platform/tables/csv-export.ts';
import type { AnswerOf } from '../caller.ts';
import type { ConsolePage, Reply, Visit } from '../page.ts';
import { proofPages } from '../record/proof-pages.ts';
import { recordView } from '../record/record-page.ts';
import { boardView, filterOf } from './board-page.ts';
import { callsView } from './calls-page.ts';
import { BOARD_WORDING } from './wording.ts';

/** Few enough that no other request waits long behind one part of an export. */
const EXPORT_ROWS = 250;

async function exportBoard(visit: Visit): Promise<Reply> {
  const { language, office } = visit;
  const read = (after?: string): Promise<AnswerOf<'readBoard'>> =>
    visit.call('readBoard', { query: { ...filterOf(visit), after, limit: EXPORT_ROWS } });
  // Before the download begins, so that a bad filter gets its page.
  let page = await read();
  async function* pages(): AsyncGenerator<BoardRow[]> {
    yield page.documents;
    while (page.next) yield (page = await read(page.next)).documents;
  }
  const parts = boardExport(pages(), { language, timeZone: office.timeZone });
  const body = Readable.from(parts, { objectMode: false });
  const name = `${BOARD_WORDING[language].fileName}.csv`;
  return { download: { name, type: CSV_MEDIA_TYPE, body } };
}

const forViewers = { method: 'get', right: 'read' } as const;

export const boardPages: ConsolePage[] = [
  {
    ...forViewers,
    path: '/board',
    menu: (language) => BOARD_WORDING[language].title,
    handle: (visit) => boardView(visit, 'sendings'),
  },
  { ...forViewers, path: '/board/documents', handle: (visit) => boardView(visit, 'documents') },
  { ...forViewers, path: '/board/export', handle: exportBoard },
  {
    ...forViewers,
    path: '/calls',
    menu: (language) => BOARD_WORDING[language].calls,
    handle: callsView,
  },
  { ...forViewers, path: '/documents/{id}/record', handle: recordView },
  ...proofPages,
];
