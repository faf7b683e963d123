import { randomBytes } from 'node:crypto';
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { DamagedDocumentError } from '../store/document-store.ts';
import { KEY_BYTES, type KeyWrapper } from '../store/encryption/key-wrapper.ts';
import { FINGERPRINT } from '../store/upkeep/stored-keys.ts';

export const wrappedSecret = z.object({ id: z.guid(), wrappedKey: z.instanceof(Buffer) });
type WrappedSecret = z.output<typeof wrappedSecret>;

/** No document is empty, so neither kind of key can pass for the other. */
const NO_FILE = { sizeBytes: 0 };

const spell = (key: Buffer): string => `whsec_${key.toString('base64')}`;

export function mintSigningSecret(
  keys: KeyWrapper,
  id: string,
): { secret: string; wrappedKey: Buffer } {
  const key = randomBytes(KEY_BYTES);
  return { secret: spell(key), wrappedKey: keys.wrap(key, { id, ...NO_FILE }) };
}

/** Undefined if no key of the appliance opens it. */
function unwrap(keys: KeyWrapper, { id, wrappedKey }: WrappedSecret): Buffer | undefined {
  try {
    return keys.unwrap({ id, wrappedKey, ...NO_FILE });
  } catch (error) {
    if (error instanceof DamagedDocumentError) return undefined;
    throw error;
  }
}

export function readSigningSecret(keys: KeyWrapper, row: WrappedSecret): string | undefined {
  const key = unwrap(keys, row);
  return key && spell(key);
}

/** Moves the secrets from a retired document key to the current one. They stay the same. */
export async function rewrapSigningSecrets(database: Queries, keys: KeyWrapper): Promise<void> {
  const rows = await database.any(sql.type(wrappedSecret)`
    select id, wrapped_key from subscriptions
    where ${FINGERPRINT} <> decode(${keys.fingerprints[0]!}, 'hex')
  `);
  for (const { id, wrappedKey } of rows) {
    const key = unwrap(keys, { id, wrappedKey });
    if (!key) continue;
    await database.query(statement`
      update subscriptions set wrapped_key = ${sql.binary(keys.wrap(key, { id, ...NO_FILE }))}
      where id = ${id}
    `);
  }
}
