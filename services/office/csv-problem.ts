import { z } from 'zod';
import { CsvError } from '../platform/tables/faults.ts';
import { csvEncoding } from '../platform/tables/read-table.ts';
import { Problem } from './problems.ts';

export const columnHeading = z.string().trim().min(1).max(100).optional();

/** How a caller says that a list or a manifest is to be read. */
export const csvChoices = {
  encoding: csvEncoding,
  codeColumn: columnHeading.describe(
    'The heading over the codes, if it is unusual or the file has two such columns.',
  ),
};

/** Keeps the faults, which the console words in its reader's language. */
export class CsvProblem extends Problem {
  readonly error: CsvError;

  constructor(error: CsvError) {
    super('invalid-csv', `${error.sentences('en').join(' ')} Nothing was changed.`);
    this.error = error;
  }
}

export function refuseCsv(error: unknown): never {
  throw error instanceof CsvError ? new CsvProblem(error) : error;
}
