import { z } from 'zod';
import { HIDDEN_CHARACTERS } from '../../platform/text/hidden-characters.ts';
import { plainName, visibleText } from '../plain-name.ts';

export const MAX_TITLE_LENGTH = 100;
/** With a page of the longest document names, it still fits in one Telegram message. */
export const MAX_NOTE_LENGTH = 1_000;

const HIDDEN_IN_NOTE = new RegExp(`(?![\\r\\n\\t])${HIDDEN_CHARACTERS.source}`, 'u');

export const sendingTitle = plainName
  .max(MAX_TITLE_LENGTH, `is longer than ${MAX_TITLE_LENGTH} characters`)
  .describe('One line for the client, such as `November`.');

export const sendingNote = visibleText(HIDDEN_IN_NOTE)
  .overwrite((text) => text.replace(/\r\n?/g, '\n').replaceAll('\t', ' '))
  .max(MAX_NOTE_LENGTH, `is longer than ${MAX_NOTE_LENGTH} characters`)
  .describe(
    'Plain text for the client, such as `Pay the VAT by the 28th.` It may have several lines.',
  );

/** What a client reads above a sending's documents. Every account that may have one of them does. */
export const sendingWords = z.strictObject({
  title: sendingTitle.nullish(),
  note: sendingNote.nullish(),
});
export type SendingWords = z.output<typeof sendingWords>;
