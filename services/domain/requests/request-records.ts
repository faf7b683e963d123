import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { refreshBoard } from '../board/refresh-board.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { ITEM_STATES } from './items.ts';

const itemRecord = z.object({
  id: z.guid(),
  name: z.string(),
  state: z.enum(ITEM_STATES),
  nothing: z.boolean().describe('Whether the client has answered that there is nothing to send.'),
  files: z.int().describe('How many have come for it since it was asked for, or last returned.'),
  reason: z.string().nullable().describe('Why staff last returned it.'),
});
export type ItemRecord = z.output<typeof itemRecord>;

/** One client's request as staff see it. */
export const requestRecord = z.object({
  id: z.guid(),
  round: z.guid().describe('Shared by the requests that were made with one call.'),
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  title: z.string(),
  note: z.string().nullable(),
  due: z.string().describe("A date, in the office's zone."),
  createdAt: z.date(),
  items: z.array(itemRecord),
});
export type RequestRecord = z.output<typeof requestRecord>;

export interface RequestFilter {
  id?: string | undefined;
  clientId?: string | undefined;
  roundId?: string | undefined;
  /** Those with an item that the client owes, or with one that waits for staff's verdict. */
  state?: 'owed' | 'answered' | undefined;
}

const IN_STATE = {
  owed: sql.fragment`('asked', 'returned')`,
  answered: sql.fragment`('answered')`,
};

/** Newest first. A round's requests are made at one instant, and go by client code. */
export async function listRequests(
  db: Queries,
  reader: Principal,
  { id, clientId, roundId, state }: RequestFilter,
  { after, limit }: PageQuery,
): Promise<Page<RequestRecord>> {
  if (state) await refreshBoard(db);
  const last = sql.fragment`(
    select s.created_at, c.folded_code, s.id from sendings s join clients c on c.id = s.client_id
    where s.id = ${after ?? null} and ${reaches(reader, 'c.id')}
  )`;
  const conditions = [
    sql.fragment`s.due_on is not null`,
    id && sql.fragment`s.id = ${id}`,
    clientId && sql.fragment`s.client_id = ${clientId}`,
    roundId && sql.fragment`s.round_id = ${roundId}`,
    state &&
      sql.fragment`s.id in (
        select sending_id from board where stage in ${IN_STATE[state]} and ${reaches(reader, 'client_id')}
      )`,
    after &&
      sql.fragment`exists (
        select from ${last} last where s.created_at < last.created_at
          or (s.created_at = last.created_at and (c.folded_code, s.id) > (last.folded_code, last.id))
      )`,
  ].flatMap((condition) => condition || []);
  const rows = await db.any(sql.type(requestRecord)`
    select page.*, to_json(array(
      select json_build_object(
        'id', i.id, 'name', i.name, 'state', i.state, 'nothing', i.nothing_at is not null, 'reason', i.reason,
        'files', (
          select count(*) from incoming_files
          where item_id = i.id and removed_by is null and filed_at >= i.asked_at
        )
      )
      from item_states i where i.sending_id = page.id order by i.place
    )) as items
    from (
      select s.id, s.round_id as round, c.code as client, c.folded_code, c.name as client_name, s.title,
        s.note, to_char(s.due_on, 'YYYY-MM-DD') as due, s.created_at
      from sendings s join clients c on c.id = s.client_id
      where ${reaches(reader, 'c.id')} and ${sql.join(conditions, sql.fragment` and `)}
      order by s.created_at desc, c.folded_code, s.id
      limit ${limit + 1}
    ) page
    order by created_at desc, folded_code, id
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

export async function findRequest(
  db: Queries,
  reader: Principal,
  id: string,
): Promise<RequestRecord | undefined> {
  return (await listRequests(db, reader, { id }, { limit: 1 })).items[0];
}
