import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { batchNameFor, reaches, reachesPage } from '../access/reach.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { matches, type BoardFilter } from './board-filter.ts';
import { IS_OUTSTANDING, refreshBoard } from './refresh-board.ts';
import { obstacle, stage } from './stages.ts';

export const boardRow = z.object({
  id: z.guid(),
  name: z.string(),
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  batch: z.guid().nullable(),
  batchName: z.string().nullable(),
  forChosen: z.boolean().describe("Whether it is for only some of the client's accounts."),
  createdAt: z.date(),
  stage,
  stageAt: z.date().describe('When it reached the stage or, before any notice, was added.'),
  obstacle: obstacle.nullable().describe('Why the bot cannot tell the client of it now.'),
  exhausted: z.boolean().describe('Whether it is outstanding and a link is out of retries.'),
  remindedAt: z.date().nullable().describe('The last reminder.'),
  collectedAt: z.date().nullable().describe('When it was first handed over or confirmed.'),
});
export type BoardRow = z.output<typeof boardRow>;

/** Newest first. */
export async function readBoard(
  db: Queries,
  reader: Principal,
  filter: BoardFilter,
  { after, limit }: PageQuery,
): Promise<Page<BoardRow>> {
  await refreshBoard(db);
  const older = after
    ? sql.fragment`
        (b.created_at, b.document_id) < (
          select created_at, document_id from board
          where document_id = ${after} and ${reaches(reader, 'client_id')}
        )
      `
    : sql.fragment`true`;
  const firstFew = sql.fragment`order by b.created_at desc, b.document_id desc limit ${limit + 1}`;
  const perClient = !filter.documentId && !filter.clientId && !filter.batch;
  const page = reachesPage(
    reader,
    { clientColumn: 'b.client_id', perClient },
    (isOwn) => sql.fragment`
    select document_id, created_at from board b where ${isOwn} and ${matches(filter)} and ${older} ${firstFew}
  `,
  );
  const rows = await db.any(sql.type(boardRow)`
    select
      d.id, d.name, c.code as client, c.name as client_name, b.batch_id as batch,
      ${batchNameFor(reader, 'batches')} as batch_name, b.created_at, b.stage, b.stage_at, b.reminded_at, b.collected_at,
      d.chosen_ids is not null as for_chosen,
      case when ${IS_OUTSTANDING} then b.obstacle end as obstacle,
      ${IS_OUTSTANDING} and b.exhausted_at is not null as exhausted
    from board b
    join documents d on d.id = b.document_id
    join clients c on c.id = b.client_id
    left join batches on batches.id = b.batch_id
    where b.document_id = any(array(select document_id from ${page} b ${firstFew}))
      and ${reaches(reader, 'b.client_id')}
    ${firstFew}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}
