import { sql } from 'slonik';
import { z } from 'zod';
import { findLiveApiKey } from '../../domain/access/api-keys.ts';
import { IS_HELD_KEY } from '../../domain/backups/pause.ts';
import { recordEvents } from '../../domain/journal/events.ts';
import type { Queries } from '../../platform/postgres/database.ts';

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
    where revoked_at is not null or not ${IS_HELD_KEY}
  `);
}

/** Revokes again what is known to be revoked, and has the pause hold what nothing vouches for. */
export async function settleKeys(
  tx: Queries,
  { known, operatorKey = '' }: KeyEvidence,
): Promise<SettledKeys> {
  const idsOf = (keys: readonly { id: string }[]) =>
    sql.array(
      keys.map(({ id }) => id),
      'uuid',
    );
  const revoked = await tx.anyFirst(sql.type(knownKey.pick({ id: true }))`
    update api_keys set revoked_at = now()
    where revoked_at is null and id = any(${idsOf(known.filter(({ isRevoked }) => isRevoked))})
    returning id
  `);
  await recordEvents(
    tx,
    revoked.map((keyId) => ({ type: 'key-revoked', actor: 'host', details: { keyId } })),
  );
  const own = await findLiveApiKey(tx, operatorKey.trim());
  const heldKeys = await tx.oneFirst(sql.type(z.object({ count: z.int() }))`
    update pause set held_keys = array(
      select id from api_keys
      where revoked_at is null and id <> all(${idsOf(own ? [own, ...known] : known)})
    )
    returning cardinality(held_keys) as count
  `);
  return { revokedKeys: revoked.length, heldKeys };
}
