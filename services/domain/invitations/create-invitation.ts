import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { requireReach } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';

export interface NewInvitation {
  id: string;
  /** In clear only here. */
  code: string;
  name: string | null;
  phone: string | null;
  email: string | null;
  expiresAt: Date;
}

/** Has one of `clientId` and `staffId`. */
export interface Invitee {
  clientId?: string | null;
  staffId?: string | null;
  name?: string | null | undefined;
  /** In E.164. */
  phone?: string | null | undefined;
  /** As `readEmailAddress` spells it. The invitation is mailed there. */
  email?: string | null | undefined;
  /** In a renewal, the accounts that the earlier invitation kept out. */
  barredIds?: readonly number[];
}

/** One for each invitee, in their order. */
export async function createInvitations(
  tx: Queries,
  permit: Permit<'invite' | 'manage-access'>,
  invitees: readonly Invitee[],
  ttlMs: number,
): Promise<NewInvitation[]> {
  requireReach(
    permit,
    invitees.flatMap(({ clientId }) => clientId ?? []),
  );
  const made = invitees.map((invitee) => ({ ...invitee, id: randomUUID(), code: mintSecret() }));
  const rows = made.map(({ code, ...row }) => ({ ...row, hash: hashSecret(code) }));
  const [expiresAt] = await tx.anyFirst(sql.type(z.object({ expiresAt: z.date() }))`
    with made as (
      insert into invitations (
        id, code_hash, client_id, staff_id, name, phone, mailed_to, barred_ids, created_by, expires_at
      )
      select
        id, decode(hash, 'hex'), "clientId", "staffId", name, phone,
        case when email is not null then account_of_address(email) end,
        coalesce("barredIds", '{}'), ${permit.actor}, now() + ${milliseconds(ttlMs)}
      from json_to_recordset(${JSON.stringify(rows)}::json)
        as invitee (
          id uuid, hash text, "clientId" uuid, "staffId" uuid, name text, phone text, email text,
          "barredIds" bigint[]
        )
      returning id, mailed_to, client_id, expires_at
    ),
    mailed as (
      insert into notices (kind, account_id, client_id, invitation_id)
      select 'invitation', mailed_to, client_id, id from made where mailed_to is not null
    )
    select expires_at from made
  `);
  if (!expiresAt) return [];
  await recordEvents(
    tx,
    made.map(({ id, clientId, staffId }) => ({
      type: 'invited',
      clientId,
      ...permit.acting,
      details: {
        invitationId: id,
        expiresAt: expiresAt.toISOString(),
        ...(staffId && { staffId }),
      },
    })),
  );
  return made.map(({ id, code, name = null, phone = null, email = null }) => ({
    id,
    code,
    name,
    phone,
    email,
    expiresAt,
  }));
}

export function inviteAccounts(
  database: Database,
  asked: Permit<'invite'>,
  invitees: readonly (Invitee & { clientId: string })[],
  ttlMs: number,
): Promise<NewInvitation[]> {
  return commitAs(database, asked, (tx, permit) => createInvitations(tx, permit, invitees, ttlMs));
}
