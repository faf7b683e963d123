import { sql } from 'slonik';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { recordEvents } from '../journal/events.ts';
import { commitAs } from './commit-as.ts';
import type { Permit } from './principal.ts';
import { isPresentMember } from './staff.ts';

/**
 * For a restore: takes all rights from the present members who are not among `vouchedIds`, until
 * each is confirmed. Lifting the pause confirms nobody. Returns how many members are now held.
 */
export async function holdStaff(restored: Queries, vouchedIds: readonly string[]): Promise<number> {
  const { rowCount } = await restored.query(statement`
    update staff set is_held = true
    where removed_at is null and (is_held or id <> all(${sql.array(vouchedIds, 'uuid')}))
  `);
  return rowCount;
}

/** Gives a held member their rights back. False if there is no such present member. */
export function confirmMember(
  database: Database,
  asked: Permit<'manage-access'>,
  staffId: string,
): Promise<boolean> {
  return commitAs(database, asked, async (tx, { acting }) => {
    const { rowCount } = await tx.query(statement`
      update staff set is_held = false where id = ${staffId} and removed_at is null and is_held
    `);
    if (rowCount === 0) return isPresentMember(tx, staffId);
    await recordEvents(tx, [{ type: 'staff-confirmed', ...acting, details: { staffId } }]);
    return true;
  });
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
