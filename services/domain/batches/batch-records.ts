import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import {
  batchNameFor,
  reaches,
  reachesBatch,
  reachesDocument,
  reachesWholeBatch,
} from '../access/reach.ts';
import { NUMBER_MEANS } from '../directory/account-identity.ts';
import { mayHaveLeft } from '../links/may-have-left.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';

/** A limited principal counts the files of its own clients alone. */
export const batchRecord = z.object({
  id: z.guid(),
  name: z.string(),
  state: z
    .enum(['open', 'waiting', 'released', 'recalled', 'undone'])
    .describe('`waiting` is sent, unseen by clients, and can still be undone.'),
  planned: z.int().describe('How many files its plan was to send.'),
  held: z.int().describe('How many more were held or refused.'),
  files: z.int().describe('How many are uploaded or, once it is released, became documents.'),
  changeable: z
    .boolean()
    .describe('False if the caller is limited to some clients, and the batch is not its own.'),
  createdAt: z.date(),
  releaseAt: z.date().nullable().describe('When its undo window ends.'),
  secondsToUndo: z.int().describe("What is left of that window, by the server's clock."),
  endedAt: z.date().nullable().describe('When it was undone or recalled.'),
});
export type BatchRecord = z.output<typeof batchRecord>;

const records = (reader: Principal): FragmentSqlToken => sql.fragment`
  select id, ${batchNameFor(reader, 'b')} as name, state, created_at, release_at, ended_at, changeable,
    case when changeable then held else 0 end as held,
    (
      select coalesce(sum(planned), 0) from batch_shares
      where batch_id = b.id and ${reaches(reader, 'client_id')}
    ) as planned,
    case
      when state in ('open', 'waiting') then (
        select count(document_id) from batch_files
        where batch_id = b.id and ${reaches(reader, 'client_id')}
      )
      else (select count(*) from documents where batch_id = b.id and ${reaches(reader, 'client_id')})
    end as files,
    greatest(0, case when state = 'waiting' then ceil(extract(epoch from release_at - now())) end)::integer
      as seconds_to_undo
  from batches b, lateral (select ${reachesWholeBatch(reader, 'b')} as changeable) whole
  where ${reachesBatch(reader, 'b')}
`;

export function findBatch(db: Queries, reader: Principal, id: string): Promise<BatchRecord | null> {
  return db.maybeOne(sql.type(batchRecord)`${records(reader)} and id = ${id}`);
}

/** Newest first. */
export async function listBatches(
  database: Queries,
  reader: Principal,
  { after, limit }: PageQuery,
): Promise<Page<BatchRecord>> {
  const older = after
    ? sql.fragment`(created_at, id) < (
        select created_at, id from batches last where id = ${after} and ${reachesBatch(reader, 'last')}
      )`
    : sql.fragment`true`;
  const rows = await database.any(sql.type(batchRecord)`
    ${records(reader)} and ${older} order by created_at desc, id desc limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

export const takenFile = z.object({
  document: z.guid(),
  name: z.string(),
  client: z.string(),
  clientName: z.string(),
  account: z.int().nullable().describe(NUMBER_MEANS),
  accountName: z.string().nullable(),
  whole: z.boolean().describe('False if a download began, and its last byte never left.'),
  at: z.date().describe('When the last byte first left or, failing that, the link was made.'),
});
export type TakenFile = z.output<typeof takenFile>;

/** Who may hold a copy, or a part of one, that no recall can reach. */
export async function listTaken(
  database: Queries,
  reader: Principal,
  batchId: string,
): Promise<TakenFile[]> {
  const rows = await database.any(sql.type(takenFile)`
    select d.id as document, d.name, c.code as client, c.name as client_name,
      a.number as account, a.name as account_name,
      l.whole, l.at
    from documents d
    join clients c on c.id = d.client_id
    cross join lateral (
      select part.account_id, bool_or(spent_at is not null or ${mayHaveLeft('part')}) as whole,
        coalesce(min(spent_at), min(issued_at)) as at
      from link_documents part join links on links.id = part.link_id
      where part.document_id = d.id and attempt is not null
      group by part.account_id
    ) l
    join accounts a on a.id = l.account_id
    where d.batch_id = ${batchId} and ${reachesDocument(reader, 'd')}
    order by c.folded_code, d.name, a.id
  `);
  return [...rows];
}
