import { sql } from 'slonik';
import type { Queries } from '../../platform/postgres.ts';
import type { Member, Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import {
  client,
  findClient,
  listClients,
  CLIENT_COLUMNS,
  type ListedClient,
  type Client,
} from '../directory/clients.ts';

const OFFERED = 6;
const RECENT_EVENTS = 500;

export type Recipient = ListedClient;

export async function findRecipient(
  db: Queries,
  sender: Principal,
  id: string,
): Promise<Recipient | null> {
  return (await listClients(db, sender, { id, limit: 1 })).items[0] ?? null;
}

/** Those who were last sent a document: first by this member, then by anybody. */
export function recentRecipients(db: Queries, sender: Member): Promise<readonly Client[]> {
  return db.any(sql.type(client)`
    select ${CLIENT_COLUMNS}
    from (
      select id, client_id, actor from events
      where type = 'document-added' and ${reaches(sender, 'client_id')}
      order by id desc limit ${RECENT_EVENTS}
    ) as e
    join clients c on c.id = e.client_id
    group by c.id
    order by max(e.id) filter (where e.actor = ${sender.actor}) desc nulls last, max(e.id) desc
    limit ${OFFERED}
  `);
}

/** A client whose code is the very text comes first, however many others hold it. */
export async function searchRecipients(
  db: Queries,
  sender: Principal,
  search: string,
): Promise<{ clients: Client[]; hasMore: boolean }> {
  const exact = await findClient(db, sender, search);
  const { items, next } = await listClients(db, sender, { search, limit: OFFERED });
  const others = items.filter(({ id }) => id !== exact?.id);
  return { clients: exact ? [exact, ...others] : others, hasMore: next !== null };
}
