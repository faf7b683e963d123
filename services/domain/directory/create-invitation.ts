import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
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

/** One for each invitee, in their order. Call it in a transaction. */
export async function createInvitations(
  tx: Queries,
  invitees: readonly Invitee[],
  ttlMs: number,
  acting: Acting,
): Promise<Invitation[]> {
  const made = invitees.map((invitee) => ({ ...invitee, id: randomUUID(), code: mintSecret() }));
  const rows = made.map(({ code, ...row }) => ({ ...row, hash: hashSecret(code) }));
  const [expiresAt] = await tx.anyFirst(sql.type(z.object({ expiresAt: z.date() }))`
    insert into invitations (id, code_hash, client_id, staff_id, created_by, expires_at)
    select
      id, decode(hash, 'hex'), "clientId", "staffId", ${acting.actor},
      now() + ${milliseconds(ttlMs)}
    from json_to_recordset(${JSON.stringify(rows)}::json)
      as invitee (id uuid, hash text, "clientId" uuid, "staffId" uuid)
    returning expires_at
  `);
  if (!expiresAt) return [];
  await recordEvents(
    tx,
    made.map(({ id, clientId, staffId }) => ({
      type: 'invited',
      clientId,
      ...acting,
      details: {
        invitationId: id,
        expiresAt: expiresAt.toISOString(),
        ...(staffId && { staffId }),
      },
    })),
  );
  return made.map(({ code }) => ({ code, expiresAt }));
}

/** Call it in a transaction. */
export async function createInvitation(
  tx: Queries,
  invitee: Invitee,
  ttlMs: number,
  acting: Acting,
): Promise<Invitation> {
  return (await createInvitations(tx, [invitee], ttlMs, acting))[0]!;
}
