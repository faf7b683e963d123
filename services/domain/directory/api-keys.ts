import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres.ts';
import { hashSecret, mintSecret, SECRET_PATTERN } from '../../platform/secrets.ts';
import { IS_HELD_KEY } from '../backups/pause.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageRequest } from '../page.ts';
import { role, type Role } from './roles.ts';

export const apiKey = z.object({
  id: z.guid(),
  name: z.string(),
  role,
  createdAt: z.date(),
  revokedAt: z.date().nullable(),
});
export type ApiKey = z.output<typeof apiKey>;

const liveKey = apiKey.extend({ isHeld: z.boolean() });

const COLUMNS = sql.fragment`id, name, role, created_at, revoked_at`;

/** The answer is the only place where the key is ever in clear. */
export function createApiKey(
  database: Database,
  { name, role, ...acting }: { name: string; role: Role } & Acting,
): Promise<ApiKey & { key: string }> {
  const key = mintSecret();
  return database.transaction(async (tx) => {
    const created = await tx.one(sql.type(apiKey)`
      insert into api_keys (name, role, key_hash)
      values (${name}, ${role}, decode(${hashSecret(key)}, 'hex'))
      returning ${COLUMNS}
    `);
    await recordEvents(tx, [
      { type: 'key-added', ...acting, details: { keyId: created.id, role } },
    ]);
    return { ...created, key };
  });
}

export async function findLiveApiKey(
  database: Queries,
  key: string,
): Promise<z.output<typeof liveKey> | null> {
  if (!SECRET_PATTERN.test(key)) return null;
  return database.maybeOne(sql.prepared('find_api_key', liveKey)`
    select ${COLUMNS}, ${IS_HELD_KEY} as is_held from api_keys
    where key_hash = decode(${hashSecret(key)}, 'hex') and revoked_at is null
  `);
}

/** Oldest first, revoked ones too: the journal names them. */
export async function listApiKeys(
  database: Queries,
  { after, limit }: PageRequest,
): Promise<Page<ApiKey>> {
  const rows = await database.any(sql.type(apiKey)`
    select ${COLUMNS} from api_keys
    where ${after === undefined}
      or (created_at, id) > (select created_at, id from api_keys where id = ${after ?? null})
    order by created_at, id
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

export function revokeApiKey(
  database: Database,
  id: string,
  acting: Acting,
): Promise<'revoked' | 'unknown' | 'last-admin'> {
  return database.transaction(async (tx) => {
    // Locking every admin key keeps two admins from revoking each other at once.
    const keys = await tx.any(sql.type(apiKey)`
      select ${COLUMNS} from api_keys
      where id = ${id} or (role = 'admin' and revoked_at is null)
      order by id
      for update
    `);
    const target = keys.find((key) => key.id === id);
    if (!target) return 'unknown';
    if (target.revokedAt) return 'revoked';
    if (target.role === 'admin' && keys.length === 1) return 'last-admin';
    await tx.query(statement`update api_keys set revoked_at = now() where id = ${id}`);
    await recordEvents(tx, [{ type: 'key-revoked', ...acting, details: { keyId: id } }]);
    return 'revoked';
  });
}
