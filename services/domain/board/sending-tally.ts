import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';

/** What names a sending to staff, and how far its client has got. */
export const sendingTally = z.object({
  id: z.guid(),
  title: z.string().nullable(),
  due: z.string().nullable().describe('The date of a request, whose items count as its documents.'),
  firstName: z.string().nullable().describe('With no title, the name of its first document.'),
  documents: z.int().describe('How many it has that are not recalled, superseded or deleted.'),
  collected: z
    .int()
    .describe(
      'How many of those are at the stage `paper`, `sent` or `confirmed`, or are answered.',
    ),
  reminders: z.int().describe('The most that any account has had about any of those.'),
});
export type SendingTally = z.output<typeof sendingTally>;

/** A lateral subquery beside `sendings s`, with the columns of `sendingTally`. */
export const tally = (reader: Principal): FragmentSqlToken => sql.fragment`(
  select s.id, s.title, to_char(s.due_on, 'YYYY-MM-DD') as due,
    case when s.title is null then (
      select name from documents where sending_id = s.id
      order by recalled_at is not null, created_at, search_name limit 1
    ) end as "firstName",
    count(*) as documents, count(*) filter (where stage >= 'paper') as collected,
    coalesce(max(reminders), 0) as reminders
  from board where sending_id = s.id and stage <= 'confirmed' and ${reaches(reader, 's.client_id')}
)`;
