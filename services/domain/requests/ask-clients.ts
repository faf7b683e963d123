import { randomUUID } from 'node:crypto';
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reaches, requireReach } from '../access/reach.ts';

export interface Asking {
  clientIds: readonly string[];
  title: string;
  note: string | null;
  items: readonly string[];
  dueOn: string;
}

export interface Round {
  /** Null if every client had this very request already. */
  roundId: string | null;
  asked: number;
}

/** An `insert` of a notice for each account, given rows with an item's `id` and its `client_id`. */
export const oweItemNotices = (
  writer: Principal,
  items: FragmentSqlToken,
): FragmentSqlToken => sql.fragment`
  insert into notices (kind, account_id, client_id, document_id)
  select 'request', account_id, client_id, item.id from ${items} item join bindings using (client_id)
  where ${reaches(writer, 'client_id')}
`;

/**
 * Makes a request for each client, all in one commit. A client that has one with the same title, date
 * and items is passed over, so a second press asks nobody twice.
 */
export function askClients(
  database: Database,
  asked: Permit<'request'>,
  asking: Asking,
): Promise<Round> {
  const { clientIds, title, note, dueOn } = asking;
  const names = sql.array(asking.items, 'text');
  return commitAs(database, asked, async (tx, permit) => {
    requireReach(permit, clientIds);
    await tx.query(sql.unsafe`select pg_advisory_xact_lock(hashtext('talon requests'))`);
    // 5,000 clients with 30 items each are more rows than a request usually writes.
    await tx.query(sql.unsafe`set local statement_timeout = '100s'`);
    const roundId = randomUUID();
    const count = await tx.oneFirst(sql.type(z.object({ count: z.number() }))`
      with
        requests as (
          insert into sendings (client_id, title, note, due_on, round_id)
          select c.id, ${title}, ${note}, ${dueOn}::date, ${roundId} from clients c
          where c.id = any(${sql.array(clientIds, 'uuid')}) and ${reaches(permit, 'c.id')} and not exists (
            select from sendings s
            where s.client_id = c.id and s.due_on = ${dueOn}::date and s.title = ${title} and ${names} = array(
              select name from request_items where sending_id = s.id and cancelled_at is null order by place
            )
          )
          returning id, client_id
        ),
        items as materialized (
          select gen_random_uuid() as id, r.id as sending_id, r.client_id, name, place
          from requests r, unnest(${names}) with ordinality as given (name, place)
        ),
        added as (
          insert into request_items (id, sending_id, place, name) select id, sending_id, place, name from items
        ),
        journalled as (
          insert into events (at, type, client_id, document_id, actor, address, user_agent, details)
          select clock_timestamp(), 'item-asked', client_id, id, ${permit.actor},
            ${permit.acting.address ?? null}::inet, ${permit.acting.userAgent ?? null},
            jsonb_build_object('request', sending_id)
          from items
        ),
        owed as (${oweItemNotices(permit, sql.fragment`items`)})
      select count(*) from requests
    `);
    return { roundId: count > 0 ? roundId : null, asked: count };
  });
}
