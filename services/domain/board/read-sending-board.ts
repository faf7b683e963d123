import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { batchNameFor, column, reaches } from '../access/reach.ts';
import { client, RESPONSIBLE } from '../directory/clients.ts';
import { hasRefusedInvitation } from '../invitations/refused-invitation.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { needsCall } from '../reminders/call-list.ts';
import type { RemindersPolicy } from '../reminders/policy.ts';
import { putOffUntil } from '../reminders/put-offs.ts';
import { isNarrow, matches, startOfDay, type BoardFilter } from './board-filter.ts';
import { IS_OUTSTANDING, refreshBoard } from './refresh-board.ts';
import { sendingTally, tally } from './sending-tally.ts';
import { ITEM_STAGES, obstacle, STAGES } from './stages.ts';

export const sendingRow = sendingTally.extend({
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  responsible: client.shape.responsible,
  batch: z.guid().nullable(),
  batchName: z.string().nullable(),
  createdAt: z.date(),
  lastAddedAt: z.date().describe('When its newest document was added.'),
  stage: z
    .enum([...STAGES, ...ITEM_STAGES])
    .describe('That of the document or item which has got least far.'),
  onPaper: z.int().describe('How many of its documents are at the stage `paper`.'),
  obstacle: obstacle.nullable().describe('Why an outstanding document cannot be told of now.'),
  invitationRefused: z
    .boolean()
    .describe("The obstacle is `no-account`, and an invitation's address refuses mail."),
  needsCall: z.boolean().describe('Whether the call list has it.'),
  remindedAt: z.date().nullable().describe('The last reminder.'),
  putOffUntil: z.string().nullable().describe('The date until which its client is put off.'),
});
export type SendingRow = z.output<typeof sendingRow>;

export interface SendingQuery extends PageQuery {
  order?: 'newest' | 'oldest' | undefined;
}

const idRow = z.object({ id: z.string() });

/** A condition on the client in a column. */
type Among = (clientColumn: string) => FragmentSqlToken;

/** One page's ids, among the sendings of some clients. */
function pageIds(
  db: Queries,
  reader: Principal,
  { filter, among }: { filter: BoardFilter; among: Among },
  { after, limit, order }: SendingQuery,
): Promise<readonly string[]> {
  const [direction, beyond] =
    order === 'oldest'
      ? [sql.fragment`asc`, sql.fragment`>=`]
      : [sql.fragment`desc`, sql.fragment`<=`];
  const code = sql.fragment`(select folded_code from clients where id = s.client_id and ${reaches(reader, 'id')})`;
  // A narrow filter's matches are listed first. Left to choose, Postgres takes them to be spread
  // evenly, and tries every sending from one end of the history until it comes to them.
  const conditions = isNarrow(filter)
    ? [
        sql.fragment`s.id = any(array(
          select distinct sending_id from board b
          where ${reaches(reader, 'b.client_id')} and ${among('b.client_id')} and ${matches(filter)}
        ))`,
      ]
    : [
        sql.fragment`${reaches(reader, 's.client_id')} and ${among('s.client_id')}
          and s.id in (select sending_id from board b where ${matches(filter)})`,
      ];
  // The documents' filter implies this, but cannot tell the index of sendings where to begin.
  if (filter.to) {
    conditions.push(sql.fragment`s.created_at < ${startOfDay(filter.to, filter.timeZone, 1)}`);
  }
  if (after) {
    const last = (columns: FragmentSqlToken): FragmentSqlToken => sql.fragment`(
      select ${columns} from sendings s where id = ${after} and ${reaches(reader, 's.client_id')}
    )`;
    const lastAt = last(sql.fragment`created_at`);
    conditions.push(sql.fragment`s.created_at ${beyond} ${lastAt}
      and (s.created_at <> ${lastAt} or (${code}, s.id) > ${last(sql.fragment`${code}, id`)})`);
  }
  return db.anyFirst(sql.type(idRow)`
    select id from (
      select id, client_id, created_at from sendings s
      where ${sql.join(conditions, sql.fragment` and `)}
      order by created_at ${direction} fetch first (${limit}::int) rows with ties
    ) s
    where ${reaches(reader, 's.client_id')}
    order by created_at ${direction}, ${code}, id limit ${limit}
  `);
}

/** The reader's own clients' sendings, and when those run out, the others'. */
async function mineFirst(
  db: Queries,
  reader: Principal,
  filter: BoardFilter,
  query: SendingQuery,
): Promise<readonly string[]> {
  const ownIds = await db.anyFirst(sql.type(idRow)`
    select id from clients
    where 'staff:' || responsible_id = ${reader.actor} and ${reaches(reader, 'id')}
  `);
  const isMine: Among = (path) => sql.fragment`${column(path)} = any(${sql.array(ownIds, 'uuid')})`;
  const others = { filter, among: (path: string) => sql.fragment`not ${isMine(path)}` };
  const beginsAmongMine =
    ownIds.length > 0 &&
    (!query.after ||
      (await db.exists(sql.unsafe`
        select from sendings s where id = ${query.after} and ${isMine('s.client_id')} and ${reaches(reader, 's.client_id')}
      `)));
  if (!beginsAmongMine) return pageIds(db, reader, others, query);
  const mine = await pageIds(db, reader, { filter, among: isMine }, query);
  const limit = query.limit - mine.length;
  if (limit === 0 || ownIds.length === reader.clientIds?.length) return mine;
  return [...mine, ...(await pageIds(db, reader, others, { order: query.order, limit }))];
}

/**
 * The sendings that have a document which meets the filter, each with the counts of all its
 * documents. A batch's sendings are made at one instant, and go by client code.
 */
export async function readSendingBoard(
  db: Queries,
  reader: Principal,
  { filter, policy }: { filter: BoardFilter; policy: RemindersPolicy },
  query: SendingQuery,
): Promise<Page<SendingRow>> {
  await refreshBoard(db);
  const ids = await mineFirst(db, reader, filter, { ...query, limit: query.limit + 1 });
  const rows = await db.any(sql.type(sendingRow)`
    select tally.*, state.*, c.code as client, c.name as client_name, ${RESPONSIBLE} as responsible,
      s.batch_id as batch, ${batchNameFor(reader, 'batches')} as batch_name, s.created_at,
      ${putOffUntil('c.id')} as put_off_until,
      (state.obstacle = 'no-account' and ${hasRefusedInvitation(reader, 'c.id')}) is true as invitation_refused
    from unnest(${sql.array(ids, 'uuid')}) with ordinality as page (id, place)
    join sendings s using (id)
    join clients c on c.id = s.client_id
    left join batches on batches.id = s.batch_id
    cross join lateral ${tally(reader)} tally
    cross join lateral (
      select min(stage) as stage, date_trunc('milliseconds', max(created_at)) as last_added_at,
        max(reminded_at) as reminded_at, count(*) filter (where stage = 'paper') as on_paper,
        min(obstacle) filter (where ${IS_OUTSTANDING}) as obstacle,
        count(*) filter (where ${needsCall(policy)}) > 0 as needs_call
      from board b where sending_id = s.id
    ) state
    where ${reaches(reader, 's.client_id')} and state.stage is not null
    order by place
  `);
  return pageOf(rows, query.limit, ({ id }) => id);
}
