import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres.ts';
import type { Acting } from '../journal/acting.ts';
import { actorName } from '../journal/actor-name.ts';
import { recordEvents } from '../journal/events.ts';
import { revokeLinks } from '../links/revoke-links.ts';
import { pageOf, type Page, type PageRequest } from '../page.ts';

export const boundAccount = z.object({
  account: z.int().describe('The Telegram user id.'),
  name: z.string().nullable(),
  username: z.string().nullable(),
  language: z.string().nullable(),
  boundAt: z.date(),
  invitedBy: z.string().nullable().describe('`key:<id>` or `staff:<id>`.'),
  invitedByName: z.string().nullable(),
  blockedAt: z.date().nullable().describe('Since when the account has blocked the bot.'),
});
export type BoundAccount = z.output<typeof boundAccount>;

export async function listClientAccounts(
  database: Queries,
  clientId: string,
  { after = '0', limit }: PageRequest,
): Promise<Page<BoundAccount>> {
  const rows = await database.any(sql.type(boundAccount)`
    select
      a.telegram_id as account, a.name, a.username, a.language, b.created_at as bound_at,
      i.created_by as invited_by, ${actorName(sql.fragment`i.created_by`)} as invited_by_name,
      a.blocked_at
    from bindings b
    join accounts a on a.id = b.account_id
    left join invitations i on i.id = b.invitation_id
    where b.client_id = ${clientId} and a.telegram_id > ${after}
    order by a.telegram_id
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ account }) => account);
}

/** Ends the account's right to this client's documents, and its links to them. False if it had none. */
export function unbindAccount(
  database: Database,
  { clientId, telegramId }: { clientId: string; telegramId: number },
  acting: Acting,
): Promise<boolean> {
  return database.transaction(async (tx) => {
    // The binding goes first: a link being issued holds its row, so none can slip in afterwards.
    const accountId = await tx.maybeOneFirst(sql.type(z.object({ accountId: z.int() }))`
      delete from bindings
      where client_id = ${clientId}
        and account_id = (select id from accounts where telegram_id = ${telegramId})
      returning account_id
    `);
    if (accountId === null) return false;
    await recordEvents(tx, [{ type: 'unbound', clientId, accountId, ...acting }]);
    await revokeLinks(tx, { accountId, clientId }, { reason: 'unbound', ...acting });
    return true;
  });
}
