import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { batchNameFor, reaches, reachesPage } from '../access/reach.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { isNarrow, matches, type BoardFilter } from './board-filter.ts';
import { course } from './course.ts';
import { IS_DOCUMENT, IS_OUTSTANDING, refreshBoard } from './refresh-board.ts';
import { handover, obstacle, lastFailure, stage } from './stages.ts';

export const boardRow = z.object({
  id: z.guid(),
  name: z.string(),
  sending: z.guid(),
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  batch: z.guid().nullable(),
  batchName: z.string().nullable(),
  forChosen: z.boolean().describe("Whether it is for only some of the client's accounts."),
  createdAt: z.date(),
  stage,
  stageAt: z.date().describe('When it reached the stage or, before any notice, was added.'),
  obstacle: obstacle.nullable().describe('Why Talon cannot tell the client of it now.'),
  exhausted: z.boolean().describe('Whether it is outstanding and a link is out of retries.'),
  lastFailure: lastFailure.nullable(),
  handover,
  remindedAt: z.date().nullable().describe('The last reminder.'),
  collectedAt: z.date().nullable().describe('When it was first handed over or confirmed.'),
});
export type BoardRow = z.output<typeof boardRow>;

/** What a row of `board b` is sorted by, after its time. */
const sortKeys = (reader: Principal): Record<'code' | 'name', FragmentSqlToken> => ({
  code: sql.fragment`(select folded_code from clients where id = b.client_id and ${reaches(reader, 'id')})`,
  name: sql.fragment`(select search_name from documents where id = b.document_id and ${reaches(reader, 'client_id')})`,
});

/** A condition on `board b`: the row comes later in the board's order than that document's. */
function follows(reader: Principal, documentId: string): FragmentSqlToken {
  const { code, name } = sortKeys(reader);
  const last = (columns: FragmentSqlToken): FragmentSqlToken => sql.fragment`(
    select ${columns} from board b join documents d on d.id = b.document_id
    where d.id = ${documentId} and ${reaches(reader, 'b.client_id')}
  )`;
  const lastAt = last(sql.fragment`b.created_at`);
  return sql.fragment`b.created_at <= ${lastAt} and case
    when b.created_at < ${lastAt} then true
    when b.client_id <> ${last(sql.fragment`b.client_id`)} then ${code} > ${last(code)}
    else (${name}, b.document_id) > ${last(sql.fragment`d.search_name, d.id`)}
  end`;
}

/** Newest first. A batch's documents are added at one instant, and go by client code and name. */
export async function readBoard(
  db: Queries,
  reader: Principal,
  filter: BoardFilter,
  { after, limit }: PageQuery,
): Promise<Page<BoardRow>> {
  await refreshBoard(db);
  const { code, name } = sortKeys(reader);
  const later = after ? follows(reader, after) : sql.fragment`true`;
  // The rows are narrowed by one sort key at a time, since each costs more to read than the last.
  const withTies = sql.fragment`fetch first (${limit + 1}::int) rows with ties`;
  const perClient = !isNarrow(filter);
  const page = reachesPage(
    reader,
    { clientColumn: 'b.client_id', perClient },
    (isOwn) => sql.fragment`
    select document_id, client_id, created_at from board b
    where ${isOwn} and ${IS_DOCUMENT} and ${matches(filter)} and ${later} order by created_at desc ${withTies}
  `,
  );
  const rows = await db.any(sql.type(boardRow)`
    with
      by_time as (select * from ${page} b order by created_at desc ${withTies}),
      by_code as (select *, ${code} as code from by_time b order by created_at desc, code ${withTies}),
      by_name as (
        select document_id from by_code b
        order by created_at desc, code, ${name}, document_id limit ${limit + 1}
      )
    select
      d.id, d.name, d.sending_id as sending, c.code as client, c.name as client_name, b.batch_id as batch,
      ${batchNameFor(reader, 'batches')} as batch_name, b.created_at, b.stage, b.stage_at, b.reminded_at, b.collected_at,
      d.chosen_ids is not null as for_chosen,
      case when ${IS_OUTSTANDING} then b.obstacle end as obstacle,
      ${IS_OUTSTANDING} and b.exhausted_at is not null as exhausted,
      course.last_failure, course.handover
    from board b
    join documents d on d.id = b.document_id
    join clients c on c.id = b.client_id
    left join batches on batches.id = b.batch_id
    cross join lateral ${course(reader)} course
    where ${reaches(reader, 'b.client_id')} and b.document_id = any(array(select document_id from by_name))
    order by b.created_at desc, c.folded_code, d.search_name, d.id
  `);
  return pageOf(rows, limit, ({ id }) => id);
}
