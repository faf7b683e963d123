import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret, SECRET_PATTERN } from '../../platform/secrets.ts';
import { actorName } from '../journal/actor-name.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { clientIdsValue, clientList, listedCodes } from './client-list.ts';
import { commitAs } from './commit-as.ts';
import { principal, type Permit } from './principal.ts';
import { keyRole, type KeyRole } from './roles.ts';

export const apiKey = z.object({
  id: z.guid(),
  name: z.string(),
  role: keyRole,
  clients: clientList,
  held: z.boolean().describe('Since a restore, the key is refused until it is confirmed.'),
  createdAt: z.date(),
  createdBy: z.string().nullable().describe('`key:<id>`, `staff:<id>` or `host`.'),
  createdByName: z.string().nullable(),
  revokedAt: z.date().nullable(),
});
export type ApiKey = z.output<typeof apiKey>;

const liveKey = principal.extend({ id: z.guid(), isHeld: z.boolean() });

export const keyColumns = (permit: Permit<'manage-access'>): FragmentSqlToken => sql.fragment`
  k.id, k.name, k.role, ${listedCodes(permit, 'k')} as clients,
  k.is_held and k.revoked_at is null as held, k.created_at, k.created_by,
  ${actorName(sql.fragment`k.created_by`)} as created_by_name, k.revoked_at
`;

export interface NewKey {
  name: string;
  role: KeyRole;
  clientIds?: readonly string[] | null;
}

/** The answer is the only place where the key is ever in clear. */
export function createApiKey(
  database: Database,
  asked: Permit<'manage-access'>,
  { name, role, clientIds = null }: NewKey,
): Promise<ApiKey & { key: string }> {
  const key = mintSecret();
  return commitAs(database, asked, async (tx, permit) => {
    const created = await tx.one(sql.type(apiKey)`
      insert into api_keys as k (name, role, client_ids, created_by, key_hash)
      values (
        ${name}, ${role}, ${clientIdsValue(clientIds)}, ${permit.actor},
        decode(${hashSecret(key)}, 'hex')
      )
      returning ${keyColumns(permit)}
    `);
    const details = { keyId: created.id, role, ...(clientIds && { clients: clientIds.length }) };
    await recordEvents(tx, [{ type: 'key-added', ...permit.acting, details }]);
    return { ...created, key };
  });
}

/** A held key is found too, so that its caller can be told why it is refused. */
export async function findLiveApiKey(
  database: Queries,
  key: string,
): Promise<z.output<typeof liveKey> | null> {
  if (!SECRET_PATTERN.test(key)) return null;
  return database.maybeOne(sql.prepared('find_api_key', liveKey)`
    select id, 'key:' || id as actor, role, client_ids, is_held from api_keys
    where key_hash = decode(${hashSecret(key)}, 'hex') and revoked_at is null
  `);
}

/** Oldest first, revoked ones too: the journal names them. */
export async function listApiKeys(
  database: Queries,
  permit: Permit<'manage-access'>,
  { after, limit }: PageQuery,
): Promise<Page<ApiKey>> {
  const rows = await database.any(sql.type(apiKey)`
    select ${keyColumns(permit)} from api_keys k
    where ${after === undefined}
      or (created_at, id) > (select created_at, id from api_keys where id = ${after ?? null})
    order by created_at, id
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}
