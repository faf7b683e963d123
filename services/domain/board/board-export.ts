import { csvExport } from '../../platform/tables/csv-export.ts';
import type { Language, Translated } from '../../platform/text/language.ts';
import type { BoardRow } from './read-board.ts';
import { STAGE_WORDING } from './stage-wording.ts';
import { standingNotes } from './standing.ts';

type Times = 'createdAt' | 'stageAt' | 'remindedAt' | 'collectedAt';
/** From the domain or from JSON. */
type Row = Omit<BoardRow, Times> & Record<Times, Date | string | null>;

const HEADINGS: Translated<{ facts: string[]; times: string[]; notes: string }> = {
  en: {
    facts: ['Code', 'Client', 'Document', 'Batch', 'Stage', 'Cannot be reached'],
    times: ['Added', 'At this stage since', 'Last reminder', 'Handed over or confirmed'],
    notes: 'Notes',
  },
  ru: {
    facts: ['Код', 'Клиент', 'Документ', 'Рассылка', 'Этап', 'Нет связи'],
    times: ['Добавлен', 'На этом этапе с', 'Последнее напоминание', 'Передан или подтверждён'],
    notes: 'Примечания',
  },
};

/** A spreadsheet, a page of the board at a time. */
export async function* boardExport(
  pages: AsyncIterable<readonly Row[]>,
  { language, timeZone }: { language: Language; timeZone: string },
): AsyncGenerator<string> {
  // Swedish writes `2027-01-31 14:05`, which spreadsheets of every locale take for a time.
  const format = new Intl.DateTimeFormat('sv', {
    timeZone,
    dateStyle: 'short',
    timeStyle: 'short',
  });
  const { facts, times, notes } = HEADINGS[language];
  const stages = STAGE_WORDING[language];
  yield csvExport([[...facts, ...times.map((heading) => `${heading} (${timeZone})`), 'ID', notes]]);
  for await (const rows of pages) {
    const cells = rows.map((row) => [
      row.client,
      row.clientName,
      row.name,
      row.batchName,
      stages[row.stage][0],
      row.obstacle && stages[row.obstacle][0],
      ...[row.createdAt, row.stageAt, row.remindedAt, row.collectedAt].map(
        (at) => at && format.format(new Date(at)),
      ),
      row.id,
      standingNotes(row, language).join('. '),
    ]);
    yield csvExport(cells, { continued: true });
  }
}
