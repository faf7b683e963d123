import { sql } from 'slonik';
import { z } from 'zod';
import { changeAccess } from '../../domain/access/change-access.ts';
import { holdAllBut } from '../../domain/access/holds.ts';
import { leave } from '../../domain/access/leaving.ts';
import { HOST, permitFor } from '../../domain/access/principal.ts';
import { role, ROLES } from '../../domain/access/roles.ts';
import { changeRole, limitMember } from '../../domain/access/staff.ts';
import { setResponsible } from '../../domain/directory/responsible.ts';
import type { Database, Queries } from '../../platform/postgres/database.ts';

const ids = z.array(z.string());
const standing = z.object({
  id: z.guid(),
  role,
  isRemoved: z.boolean(),
  isHeld: z.boolean(),
  listedIds: ids.nullable(),
  responsibleIds: ids,
});
type Standing = z.output<typeof standing>;

const host = permitFor(HOST, 'manage-access');

export function readStandings(database: Queries): Promise<readonly Standing[]> {
  return database.any(sql.type(standing)`
    select id, role, removed_at is not null as is_removed, is_held, client_ids as listed_ids,
      array(select id from clients where responsible_id = staff.id) as responsible_ids
    from staff
  `);
}

/** False if the member reaches no client that they have lost. */
async function takeClients(restored: Database, then: Standing, now: Standing): Promise<boolean> {
  if (now.listedIds === null) return false;
  const reached = new Set([...now.listedIds, ...now.responsibleIds]);
  const kept = then.listedIds?.filter((id) => reached.has(id)) ?? [...reached];
  const lost = then.responsibleIds.filter((id) => !reached.has(id));
  if (kept.length === then.listedIds?.length && lost.length === 0) return false;
  await limitMember(restored, host, { id: then.id, clientIds: kept });
  const nobody = lost.map((clientId) => ({ clientId, staffId: null }));
  await changeAccess(restored, host, (tx) => setResponsible(tx, host, nobody));
  return true;
}

export interface SettledStaff {
  settledStaff: number;
  heldStaff: number;
}

/**
 * Takes away again what members have lost since the backup, and grants nothing. Those of whom
 * `latest` is not sure are held.
 */
export async function settleStaff(
  restored: Database,
  latest: readonly Standing[],
): Promise<SettledStaff> {
  let settled = 0;
  for (const then of await readStandings(restored)) {
    const now = latest.find(({ id }) => id === then.id);
    if (!now || then.isRemoved) continue;
    if (now.isRemoved) {
      await leave(restored, host, { staffIds: [now.id] });
    } else {
      const isDemoted = ROLES.indexOf(now.role) < ROLES.indexOf(then.role);
      if (isDemoted) await changeRole(restored, host, now);
      if (!(await takeClients(restored, then, now)) && !isDemoted) continue;
    }
    settled += 1;
  }
  const vouchedIds = latest.filter(({ isHeld }) => !isHeld).map(({ id }) => id);
  return { settledStaff: settled, heldStaff: await holdAllBut(restored, 'staff', vouchedIds) };
}
