import { sql } from 'slonik';
import { z } from 'zod';
import { findLiveApiKey } from '../../domain/access/api-keys.ts';
import { holdAllBut } from '../../domain/access/holds.ts';
import { recordEvents } from '../../domain/journal/events.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';

const knownKey = z.object({ id: z.guid(), isRevoked: z.boolean() });
type KnownKey = z.output<typeof knownKey>;

/** What vouches for the API keys of a backup. */
export interface KeyEvidence {
  known: readonly KnownKey[];
  /** The key of whoever runs the restore, who needs it to resume. */
  operatorKey?: string | undefined;
}

export interface SettledKeys {
  revokedKeys: number;
  heldKeys: number;
}

/** The keys that the database about to be replaced is sure of. */
export function readKnownKeys(live: Queries): Promise<readonly KnownKey[]> {
  return live.any(sql.type(knownKey)`
    select id, revoked_at is not null as is_revoked from api_keys
    where revoked_at is not null or not is_held
  `);
}

/** Revokes again what is known to be revoked, and holds what nothing vouches for. */
export async function settleKeys(
  tx: Queries,
  { known, operatorKey = '' }: KeyEvidence,
): Promise<SettledKeys> {
  const revokedIds = known.filter(({ isRevoked }) => isRevoked).map(({ id }) => id);
  const revoked = await tx.anyFirst(sql.type(knownKey.pick({ id: true }))`
    update api_keys set revoked_at = now()
    where revoked_at is null and id = any(${sql.array(revokedIds, 'uuid')})
    returning id
  `);
  await recordEvents(
    tx,
    revoked.map((keyId) => ({ type: 'key-revoked', actor: 'host', details: { keyId } })),
  );
  const own = await findLiveApiKey(tx, operatorKey.trim());
  // It may have been held when the backup was made, after an earlier restore.
  if (own) await tx.query(statement`update api_keys set is_held = false where id = ${own.id}`);
  const vouchedIds = (own ? [own, ...known] : known).map(({ id }) => id);
  const heldKeys = await holdAllBut(tx, 'key', vouchedIds);
  return { revokedKeys: revoked.length, heldKeys };
}
