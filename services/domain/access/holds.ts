// A restore brings back members and keys that may have been removed since the backup. Those that
// nothing vouches for are held: they are no principals until each is confirmed, pause or no pause.
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { actorName } from '../journal/actor-name.ts';
import { recordEvents } from '../journal/events.ts';
import { commitAs } from './commit-as.ts';
import { may, type Permit, type Principal } from './principal.ts';
import { keyRole } from './roles.ts';

export const hold = z.object({
  kind: z.enum(['staff', 'key']),
  id: z.guid(),
  name: z.string(),
  role: keyRole,
  createdByName: z.string().nullable().describe('The member or key that added it.'),
});
export type Hold = z.output<typeof hold>;

const KINDS = {
  staff: { table: sql.identifier(['staff']), stands: sql.fragment`removed_at is null` },
  key: { table: sql.identifier(['api_keys']), stands: sql.fragment`revoked_at is null` },
};

/** For a restore: holds all of a kind but `vouchedIds`. Returns how many are now held. */
export async function holdAllBut(
  restored: Queries,
  kind: Hold['kind'],
  vouchedIds: readonly string[],
): Promise<number> {
  const { table, stands } = KINDS[kind];
  const { rowCount } = await restored.query(statement`
    update ${table} set is_held = true
    where ${stands} and (is_held or id <> all(${sql.array(vouchedIds, 'uuid')}))
  `);
  return rowCount;
}

/**
 * Gives a held member or key its rights back. False if it is unknown, removed or revoked. Whoever
 * has the permit is not held, and could add an admin anyway.
 */
export function confirmHeld(
  database: Database,
  asked: Permit<'manage-access'>,
  { kind, id }: Pick<Hold, 'kind' | 'id'>,
): Promise<boolean> {
  const { table, stands } = KINDS[kind];
  const isThis = sql.fragment`id = ${id} and ${stands}`;
  return commitAs(database, asked, async (tx, { acting }) => {
    const { rowCount } = await tx.query(statement`
      update ${table} set is_held = false where ${isThis} and is_held
    `);
    if (rowCount === 0) return tx.exists(sql.unsafe`select from ${table} where ${isThis}`);
    const details = { [`${kind}Id`]: id };
    await recordEvents(tx, [{ type: `${kind}-confirmed`, ...acting, details }]);
    return true;
  });
}

/** Members first. Empty for a reader who could confirm none. */
export async function listHolds(db: Queries, reader: Principal): Promise<Hold[]> {
  if (!may(reader, 'manage-access')) return [];
  const holds: Hold[] = [];
  for (const [kind, { table, stands }] of Object.entries(KINDS)) {
    const rows = await db.any(sql.type(hold)`
      select ${kind}::text as kind, id, name, role,
        ${actorName(sql.fragment`held.created_by`)} as created_by_name
      from ${table} held where ${stands} and is_held
      order by created_at, id
    `);
    holds.push(...rows);
  }
  return holds;
}

/** Whether the member with this id, or with this account, waits to be confirmed. */
export function isHeldMember(
  db: Queries,
  who: { staffId: string } | { accountId: number },
): Promise<boolean> {
  const isThis =
    'staffId' in who
      ? sql.fragment`id = ${who.staffId}`
      : sql.fragment`account_id = ${who.accountId}`;
  return db.exists(
    sql.unsafe`select from staff where ${isThis} and removed_at is null and is_held`,
  );
}
