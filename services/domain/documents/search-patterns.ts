import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';

/** `№`, `#`, `N`, `No.`, `Nr.` or `N°` before a number. */
const NUMBER_SIGN = /(?:[№#]|(?<![\p{L}\p{M}\p{N}])n[orº°]?\.?)\s*(?=\d)/giu;

/** A stored name has no backslash. */
const NO_NAME = '%\\\\%';

/**
 * A `like` pattern for each word of a query, to compare with what `search_form` in the database
 * made of a name. `№15` asks for a number that begins with 15, whatever sign the name has for it.
 * A blank query has no patterns, and one of punctuation alone finds nothing.
 */
export async function searchPatterns(database: Queries, query: string): Promise<string[]> {
  const words = query.replace(NUMBER_SIGN, ' №').match(/\S+/g);
  if (!words) return [];
  const rows = await database.any(sql.type(z.object({ word: z.string(), form: z.string() }))`
    select word, trim(search_form(word)) as form from unnest(${sql.array(words, 'text')}) word
  `);
  const patterns = rows
    .filter(({ form }) => form !== '')
    .map(({ word, form }) => `%${/^№\d/.test(word) ? ' ' : ''}${form.replaceAll('%', '\\%')}%`);
  return patterns.length > 0 ? [...new Set(patterns)] : [NO_NAME];
}
