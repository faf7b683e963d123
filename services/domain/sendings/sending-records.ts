import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { may, type Principal } from '../access/principal.ts';
import { reaches, reachesDocument, reachesPage, reachesSending } from '../access/reach.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';

/** A sending as staff see it. */
export const sendingRecord = z.object({
  id: z.guid(),
  client: z.string().describe("The client's code."),
  batch: z.guid().nullable(),
  title: z.string().nullable().describe('Null for a send-only key, as staff may have reworded it.'),
  note: z.string().nullable().describe('Null for a send-only key too.'),
  state: z
    .enum(['open', 'abandoned', 'closed'])
    .describe(
      'While it is `open`, its notice waits for more files. `abandoned`: no file came for 15 ' +
        'minutes, so the client was told of those that had come. Another file opens it again.',
    ),
  documents: z.int().describe('How many it has that are not recalled, superseded or deleted.'),
  createdAt: z.date(),
});
export type SendingRecord = z.output<typeof sendingRecord>;

const records = (reader: Principal): FragmentSqlToken => sql.fragment`
  select s.id, c.code as client, s.batch_id as batch, s.created_at,
    ${may(reader, 'read') ? sql.fragment`s.title, s.note` : sql.fragment`null as title, null as note`},
    case when open_until is null then 'closed' when open_until > now() then 'open' else 'abandoned' end
      as state,
    (
      select count(*) from documents d
      where sending_id = s.id and recalled_at is null and ${reachesDocument(reader, 'd')}
    ) as documents
  from sendings s
  join clients c on c.id = s.client_id
  where ${reachesSending(reader, 's')} and s.due_on is null
`;

export function findSending(
  db: Queries,
  reader: Principal,
  id: string,
): Promise<SendingRecord | null> {
  return db.maybeOne(sql.type(sendingRecord)`${records(reader)} and s.id = ${id}`);
}

/** Newest first. One that ended with no documents, as a press of repeats does, is left out. */
export async function listSendings(
  db: Queries,
  reader: Principal,
  { clientId, batchId }: { clientId?: string | undefined; batchId?: string | undefined },
  { after, limit }: PageQuery,
): Promise<Page<SendingRecord>> {
  const conditions = [
    sql.fragment`due_on is null and (
    open_until is not null
    or exists (select from documents d where sending_id = s.id and ${reachesDocument(reader, 'd')})
  )`,
  ];
  if (clientId) conditions.push(sql.fragment`client_id = ${clientId}`);
  if (batchId) conditions.push(sql.fragment`batch_id = ${batchId}`);
  if (after) {
    conditions.push(sql.fragment`(created_at, id) < (
      select created_at, id from sendings last
      where id = ${after} and ${reaches(reader, 'last.client_id')}
    )`);
  }
  const firstFew = sql.fragment`order by s.created_at desc, s.id desc limit ${limit + 1}`;
  const page = reachesPage(
    reader,
    { clientColumn: 's.client_id', perClient: !clientId && !batchId },
    (isOwn) => sql.fragment`
      select id from sendings s where ${isOwn} and ${sql.join(conditions, sql.fragment` and `)} ${firstFew}
    `,
  );
  const rows = await db.any(sql.type(sendingRecord)`
    ${records(reader)} and s.id = any(array(select id from ${page} page)) ${firstFew}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

/** For a search among documents. `pattern` is one of `searchPatterns`. */
export function matchingSendingIds(
  db: Queries,
  reader: Principal,
  pattern: string,
): Promise<readonly string[]> {
  return db.anyFirst(sql.type(z.object({ id: z.string() }))`
    select id from sendings where search_title like ${pattern} and ${reaches(reader, 'client_id')}
  `);
}
