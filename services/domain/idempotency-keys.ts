import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../platform/postgres/database.ts';

export const KEY_LIFE_HOURS = 24;

const kept = z.object({
  requestHash: z.instanceof(Buffer),
  answer: z.object({ body: z.unknown().optional() }).nullable(),
});
export type KeptAnswer = z.output<typeof kept>;

export function findKeptAnswer(database: Queries, keyHash: Buffer): Promise<KeptAnswer | null> {
  return database.maybeOne(sql.type(kept)`
    select request_hash, answer from idempotency_keys
    where key_hash = ${sql.binary(keyHash)} and expires_at > now()
  `);
}

/** False if the key is taken. Waits for a transaction that is taking it just now. */
export async function takeKey(tx: Queries, keyHash: Buffer): Promise<boolean> {
  const { rowCount } = await tx.query(statement`
    insert into idempotency_keys (key_hash, expires_at)
    values (${sql.binary(keyHash)}, now() + ${sql.interval({ hours: KEY_LIFE_HOURS })})
    on conflict (key_hash) do update set expires_at = excluded.expires_at
    where idempotency_keys.expires_at <= now()
  `);
  return rowCount === 1;
}

export async function keepAnswer(
  tx: Queries,
  keyHash: Buffer,
  { requestHash, answer }: KeptAnswer,
): Promise<void> {
  await tx.query(statement`
    update idempotency_keys
    set request_hash = ${sql.binary(requestHash)}, answer = ${answer && JSON.stringify(answer)}::json
    where key_hash = ${sql.binary(keyHash)}
  `);
}

export async function pruneKeys(database: Queries): Promise<void> {
  await database.query(statement`delete from idempotency_keys where expires_at <= now()`);
}
