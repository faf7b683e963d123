import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres.ts';
import {
  client,
  findClient,
  listClients,
  listedClient,
  type Client,
} from '../directory/clients.ts';

const OFFERED = 6;
const RECENT_EVENTS = 500;

export type Recipient = z.output<typeof listedClient>;

export function findRecipient(db: Queries, clientId: string): Promise<Recipient | null> {
  return db.maybeOne(sql.type(listedClient)`
    select id, code, name, created_at,
      (select count(*) from bindings where client_id = clients.id) as accounts
    from clients where id = ${clientId}
  `);
}

/** Those who were last sent a document: first by this member, then by anybody. */
export function recentRecipients(db: Queries, staffId: string): Promise<readonly Client[]> {
  return db.any(sql.type(client)`
    select c.id, c.code, c.name, c.created_at
    from (
      select id, client_id, actor from events where type = 'document-added'
      order by id desc limit ${RECENT_EVENTS}
    ) as e
    join clients c on c.id = e.client_id
    group by c.id
    order by max(e.id) filter (where e.actor = ${`staff:${staffId}`}) desc nulls last, max(e.id) desc
    limit ${OFFERED}
  `);
}

/** A client whose code is the very text comes first, however many others hold it. */
export async function searchRecipients(
  db: Queries,
  search: string,
): Promise<{ clients: Client[]; hasMore: boolean }> {
  const exact = await findClient(db, search);
  const { items, next } = await listClients(db, { search, limit: OFFERED });
  const others = items.filter(({ id }) => id !== exact?.id);
  return { clients: exact ? [exact, ...others] : others, hasMore: next !== null };
}
