import { z } from 'zod';
import { clientCode } from '../../domain/directory/clients.ts';

export const uuid = z.guid('expected an id in the form of a UUID').toLowerCase();
export const serialNumber = z.string().regex(/^\d{1,15}$/, 'expected a whole number');

const EXPECTED_DATE = 'expected a date such as 2027-01-31';
export const calendarDate = z.iso
  .date(EXPECTED_DATE)
  .refine((text) => !text.startsWith('0000'), EXPECTED_DATE);

export const byId = z.object({ id: uuid });
export const byCode = z.object({ code: clientCode });

export const searchText = z
  .string()
  .max(200, 'is longer than 200 characters')
  .refine((text) => !text.includes('\0'), 'holds a NUL character')
  .refine((text) => (text.match(/\S+/g)?.length ?? 0) <= 20, 'has more than 20 words')
  .optional();

export const MAX_PAGE_ITEMS = 1000;
const limit = z.coerce.number().int().min(1).max(MAX_PAGE_ITEMS).default(100);

/** The query of a list whose pages are keyed by `cursor`. */
export function pageQuery<Cursor extends z.ZodType<string>>(
  cursor: Cursor,
): z.ZodObject<{ after: z.ZodOptional<Cursor>; limit: typeof limit }, z.core.$strict> {
  const after = cursor.optional().describe('The `next` of the page before.');
  return z.strictObject({ after, limit });
}

export const next = z.string().nullable().describe('Pass it as `after`. Null on the last page.');

export const responsibleFilter = uuid
  .optional()
  .describe("A member's id: only the clients for which they are responsible.");

export const MAX_LIST_ITEMS = 20_000;
/** For a body with a list of that many. */
export const MAX_LIST_BYTES = 1024 * 1024;

export const clientLimits = z
  .array(clientCode)
  .max(MAX_LIST_ITEMS)
  .nullable()
  .describe('The codes of the clients that it reaches. Null is the whole office.');
