import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import { may, type Permit, type Principal } from '../access/principal.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';

export const passkeyRecord = z.object({
  id: z.guid(),
  name: z.string().describe('What its owner called it, such as "Office laptop".'),
  createdAt: z.date(),
  usedAt: z.date().nullable(),
});
export type PasskeyRecord = z.output<typeof passkeyRecord>;

/** A member manages their own passkeys, and an admin anybody's. */
const manages = (principal: Principal): FragmentSqlToken =>
  sql.fragment`(${may(principal, 'manage-access')} or 'staff:' || staff_id = ${principal.actor})`;

/** Oldest first. */
export function listPasskeys(
  db: Queries,
  reader: Principal,
  staffId: string,
): Promise<readonly PasskeyRecord[]> {
  return db.any(sql.type(passkeyRecord)`
    select id, name, created_at, used_at from passkeys
    where staff_id = ${staffId} and ${manages(reader)}
    order by created_at, id
  `);
}

/** Removes the passkeys that meet a condition, and with them the sessions that they began. */
export async function endPasskeys(
  tx: Queries,
  condition: FragmentSqlToken,
  why: Partial<Acting> & { reason?: 'maker-left' | 'maker-lost-right' | 'restored' },
): Promise<number> {
  const owners = await tx.anyFirst(sql.type(z.object({ staffId: z.guid() }))`
    delete from passkeys where ${condition} returning staff_id
  `);
  await recordEvents(
    tx,
    owners.map((staffId) => ({ type: 'passkey-removed', ...why, details: { staffId } })),
  );
  return owners.length;
}

/** A member without Telegram cannot remove their own last passkey: they could never sign in again. */
export function removePasskey(
  database: Database,
  asked: Permit,
  id: string,
): Promise<'removed' | 'unknown' | 'only-way-in'> {
  return commitAs(database, asked, async (tx, permit) => {
    const ownIds = await tx.anyFirst(sql.type(z.object({ id: z.guid() }))`
      select p.id from passkeys p
      join staff s on s.id = p.staff_id
      left join accounts a on a.id = s.account_id
      where 'staff:' || s.id = ${permit.actor} and a.channel is distinct from 'telegram'
      order by p.id for update of p
    `);
    if (ownIds.length === 1 && ownIds[0] === id.toLowerCase()) return 'only-way-in';
    const isThis = sql.fragment`id = ${id} and ${manages(permit)}`;
    return (await endPasskeys(tx, isThis, permit.acting)) > 0 ? 'removed' : 'unknown';
  });
}
