import { z } from 'zod';
import { foldCase } from '../../platform/text/fold-case.ts';
import { oneLine } from '../directory/read-clients.ts';
import { plainName } from '../plain-name.ts';
import { MAX_TITLE_LENGTH } from '../sendings/sending-words.ts';

/** Each is a button of one Telegram message, beside those of other requests. */
export const MAX_ITEMS = 30;

const itemName = plainName.max(MAX_TITLE_LENGTH, `is longer than ${MAX_TITLE_LENGTH} characters`);

export const itemNames = z
  .array(itemName)
  .min(1, 'has no item')
  .max(MAX_ITEMS, `has more than ${MAX_ITEMS} items`)
  .refine((names) => new Set(names.map(foldCase)).size === names.length, 'has the same item twice')
  .describe('What the client is to send, such as `Bank statement`.');

/** A list as people type it: one item a line, perhaps with bullets or numbers, or one line with commas. */
export function readItemList(typed: string): string[] {
  const lines = typed.split(/[\r\n]/).filter((line) => line.trim() !== '');
  const items = lines.length === 1 ? lines[0]!.split(/[,;](?![^(]*\))/) : lines;
  return items
    .map((item) =>
      oneLine(item)
        .trim()
        .replace(/^([-–—•*]|\d{1,2}[.)])\s+|[,;]$/g, ''),
    )
    .filter(Boolean);
}
