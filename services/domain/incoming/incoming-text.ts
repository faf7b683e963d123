// A client cannot be asked to mend a name or a caption, so these are cleaned rather than refused.
import { HIDDEN_CHARACTERS } from '../../platform/text/hidden-characters.ts';
import { oneLine } from '../directory/read-clients.ts';
import { shortenName } from '../documents/archive-name.ts';

const cleanLine = (text: string): string =>
  oneLine(text.toWellFormed().replace(HIDDEN_CHARACTERS, ' ')).normalize('NFC');

/** It may still be `..` or `CON`. Whatever writes it to a disk uses `portableName`. */
export function incomingName(given: string): string {
  return shortenName(cleanLine(given).replace(/[/\\]/g, '_') || 'file');
}

export function incomingNote(given: string): string | null {
  const note = given
    .split(/\r\n?|\n/)
    .map(cleanLine)
    .join('\n')
    .trim();
  return note.slice(0, MAX_INCOMING_NOTE_LENGTH).toWellFormed() || null;
}

/** The longest caption that Telegram takes, which is from its paying users. */
export const MAX_INCOMING_NOTE_LENGTH = 4_096;
