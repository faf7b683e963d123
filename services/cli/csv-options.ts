import type { Command } from 'commander';

export interface CsvOptions {
  encoding?: string;
  codeColumn?: string;
}

export const totalsWords = (rows: number[]): string[] =>
  rows.length > 0 ? [`Passed over as totals: ${rows.map((row) => `row ${row}`).join(', ')}`] : [];

export const addCsvOptions = (command: Command): Command =>
  command
    .option('--encoding <name>', "a CSV file's, if it is not utf-8: windows-1251, utf-16le…")
    .option('--code-column <heading>', 'its column of codes, if that is unusual or there are two');
