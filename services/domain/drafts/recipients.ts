import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Member, Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { accountIdentity, IDENTITY_COLUMNS } from '../directory/account-identity.ts';
import {
  client,
  findClient,
  listClients,
  CLIENT_COLUMNS,
  type Client,
} from '../directory/clients.ts';

const OFFERED = 6;
const RECENT_EVENTS = 500;

const recipientAccount = accountIdentity.extend({
  id: z.int(),
  invitedAs: z.string().nullable(),
});
export type RecipientAccount = z.output<typeof recipientAccount>;

/** A client, with its accounts in the order in which they were bound. */
export interface Recipient extends Client {
  accounts: readonly RecipientAccount[];
}

export async function findRecipient(
  db: Queries,
  sender: Principal,
  id: string,
): Promise<Recipient | null> {
  const [found] = (await listClients(db, sender, { id, limit: 1 })).items;
  if (!found) return null;
  const accounts = await db.any(sql.type(recipientAccount)`
    select a.id, ${IDENTITY_COLUMNS}, i.name as invited_as
    from bindings b
    join accounts a on a.id = b.account_id
    left join invitations i on i.id = b.invitation_id
    where b.client_id = ${id} and ${reaches(sender, 'b.client_id')}
    order by b.created_at, a.id
  `);
  return { ...found, accounts };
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
