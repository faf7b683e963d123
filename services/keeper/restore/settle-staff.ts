import { sql } from 'slonik';
import { z } from 'zod';
import { hasRole, role } from '../../domain/directory/roles.ts';
import { changeRole, removeStaff } from '../../domain/directory/staff.ts';
import type { Database, Queries } from '../../platform/postgres.ts';

const standing = z.object({ id: z.guid(), role, isRemoved: z.boolean() });
type Standing = z.output<typeof standing>;

export function readStandings(database: Queries): Promise<readonly Standing[]> {
  return database.any(sql.type(standing)`
    select id, role, removed_at is not null as is_removed from staff
  `);
}

/** Takes away again what members have lost since the backup, and grants nothing. Counts them. */
export async function settleStaff(
  restored: Database,
  latest: readonly Standing[],
): Promise<number> {
  const acting = { actor: 'host' };
  let settled = 0;
  for (const then of await readStandings(restored)) {
    const now = latest.find(({ id }) => id === then.id);
    if (!now || then.isRemoved) continue;
    if (now.isRemoved) await removeStaff(restored, now.id, acting);
    else if (!hasRole(now.role, then.role)) await changeRole(restored, now, acting);
    else continue;
    settled += 1;
  }
  return settled;
}
