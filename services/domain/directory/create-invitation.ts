import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';

export interface Invitation {
  /** In clear only here. */
  code: string;
  expiresAt: Date;
}

type Invitee = { clientId: string; staffId?: never } | { staffId: string; clientId?: never };

/** Call it in a transaction. */
export async function createInvitation(
  tx: Queries,
  { clientId, staffId }: Invitee,
  ttlMs: number,
  acting: Acting,
): Promise<Invitation> {
  const code = mintSecret();
  const { id, expiresAt } = await tx.one(sql.type(z.object({ id: z.guid(), expiresAt: z.date() }))`
    insert into invitations (code_hash, client_id, staff_id, created_by, expires_at)
    values (
      decode(${hashSecret(code)}, 'hex'), ${clientId ?? null}, ${staffId ?? null}, ${acting.actor},
      now() + ${ttlMs} * interval '1 millisecond'
    )
    returning id, expires_at
  `);
  const details = {
    invitationId: id,
    expiresAt: expiresAt.toISOString(),
    ...(staffId && { staffId }),
  };
  await recordEvents(tx, [{ type: 'invited', clientId, ...acting, details }]);
  return { code, expiresAt };
}
