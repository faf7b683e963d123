import type { Command } from 'commander';
import type { SendingWords } from '../domain/sendings/sending-words.ts';

export interface WordsOptions {
  title?: string;
  note?: string;
}

export const addWordsOptions = (command: Command): Command =>
  command
    .option('--title <text>', "what the client reads above the files, such as 'November'")
    .option('--note <text>', "more for the client to read, such as 'Pay the VAT by the 28th'");

/** An empty one, as from a script's unset variable, is none. */
export const wordsOf = ({ title, note }: WordsOptions): SendingWords => ({
  title: title?.trim() === '' ? null : title,
  note: note?.trim() === '' ? null : note,
});

export const sendingLines = ({ title, note }: SendingWords): string[] => [
  ...(title ? [`Title: ${title}`] : []),
  ...(note?.split('\n').map((line, at) => `${at === 0 ? 'Note: ' : '      '}${line}`) ?? []),
];
