import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { AccessError, findMember, may, type Permit, type Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';

export class UnknownMemberError extends Error {
  override name = 'UnknownMemberError';
  readonly staffId: string;

  constructor(staffId: string) {
    super();
    this.staffId = staffId;
  }
}

export interface Responsibility {
  clientId: string;
  staffId: string | null;
}

/**
 * A limited member reaches the clients for which they are responsible. So only whoever manages
 * access may name a member who would gain one, and a client that had a member is given another
 * under `changeAccess`. Throws `UnknownMemberError` and `AccessError`.
 */
export async function setResponsible(
  tx: Queries,
  permit: Permit<'add-clients' | 'manage-access'>,
  wanted: readonly Responsibility[],
): Promise<void> {
  for (const [staffId, own] of Map.groupBy(wanted, ({ staffId }) => staffId)) {
    if (staffId === null) continue;
    const member = await findMember(tx, staffId);
    if (!member) throw new UnknownMemberError(staffId);
    const reached = member.clientIds && new Set(member.clientIds);
    const gains = reached && own.some(({ clientId }) => !reached.has(clientId));
    if (gains && !may(permit, 'manage-access')) {
      throw new AccessError(
        'forbidden',
        'That member is limited to other clients. Only an admin can give them one more.',
      );
    }
  }
  const changed = await tx.any(sql.type(
    z.object({ clientId: z.string(), staffId: z.string().nullable() }),
  )`
    update clients c set responsible_id = wanted."staffId"
    from json_to_recordset(${JSON.stringify(wanted)}::json) as wanted ("clientId" uuid, "staffId" uuid)
    where c.id = wanted."clientId" and ${reaches(permit, 'c.id')}
      and c.responsible_id is distinct from wanted."staffId"
    returning c.id as client_id, c.responsible_id as staff_id
  `);
  await recordEvents(
    tx,
    changed.map(({ clientId, staffId }) => ({
      type: 'responsible-changed',
      clientId,
      ...permit.acting,
      details: { staffId },
    })),
  );
}

/** The principal as if it reached only those of its clients for which the member is responsible. */
export async function narrowToMember(
  db: Queries,
  reader: Principal,
  staffId: string | undefined,
): Promise<Principal> {
  if (staffId === undefined) return reader;
  if (!(await findMember(db, staffId))) throw new UnknownMemberError(staffId);
  const clientIds = await db.anyFirst(sql.type(z.object({ id: z.string() }))`
    select id from clients where responsible_id = ${staffId} and ${reaches(reader, 'id')}
  `);
  return { ...reader, clientIds: [...clientIds] };
}
