import { ENCODINGS } from '../../../platform/tables/read-table.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { CsvProblem } from '../../csv-problem.ts';
import type { Problem } from '../../problems.ts';
import type { Visit } from '../page.ts';
import { notice, selectField, textField } from '../parts.ts';
import { refusalText } from '../refusal-text.ts';

const WORDING = {
  en: {
    encoding: 'Encoding (CSV only)',
    codeColumn: 'Heading over the codes (optional)',
    totals: (rows: number[]) => `Passed over as totals: row ${rows.join(', row ')}.`,
  },
  ru: {
    encoding: 'Кодировка (только для CSV)',
    codeColumn: 'Заголовок столбца с кодами (необязательно)',
    totals: (rows: number[]) => `Пропущены итоги: строка ${rows.join(', строка ')}.`,
  },
};

/** For a file field. The last two are offered so that they can be refused with advice. */
export const TABLE_TYPES = '.xlsx,.xlsm,.csv,.tsv,.txt,.xls,.ods';

/** How a list or a manifest is to be read. */
export function csvFields({ language, form }: Visit): Html {
  const field = (name: 'encoding' | 'codeColumn') =>
    ({ name, label: WORDING[language][name], value: form.get(name) }) as const;
  const encodings = Object.fromEntries(ENCODINGS.map((name) => [name, name]));
  return html`<div class="row">${selectField(field('encoding'), encodings)}${textField(field('codeColumn'))}</div>`;
}

export const totalsNotice = ({ language }: Visit, rows: number[]): Content =>
  rows.length > 0 && notice('plain', WORDING[language].totals(rows));

/** Any refusal, and for a list or a manifest each of its faults. */
export function faultsNotice(visit: Visit, problem: Problem): Html {
  const faults = problem instanceof CsvProblem && problem.error.sentences(visit.language);
  const list = faults && html`<ul>${faults.map((fault) => html`<li>${fault}</li>`)}</ul>`;
  return notice('bad', [refusalText(visit, problem), list]);
}
