import { hash, randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { CHUNK_BYTES, type DocumentStore } from '../store/document-store.ts';
import { removeCanaryLinks } from './canary-link.ts';
import { CANARY_DOCUMENT_ID } from './canary.ts';

/** More than one chunk, as most documents are. */
const SIZE_BYTES = CHUNK_BYTES + 1_024;

const storedCanary = z.object({
  id: z.string(),
  sizeBytes: z.int(),
  wrappedKey: z.instanceof(Buffer),
  sha256: z.string(),
});

async function isWhole(store: DocumentStore, row: z.output<typeof storedCanary>): Promise<boolean> {
  const reader = await store.open(row);
  try {
    return hash('sha256', Buffer.concat(await reader.read(0, row.sizeBytes))) === row.sha256;
  } finally {
    await reader.close();
  }
}

/** A watchdog that crashed midway removes its link when it is back, but it may not come back. */
async function removeAbandonedLink(tx: Queries): Promise<void> {
  const abandoned = await tx.exists(sql.unsafe`
    select from links where document_id = ${CANARY_DOCUMENT_ID} and expires_at < now()
  `);
  if (abandoned) await removeCanaryLinks(tx);
}

/** Makes the canary's document, or makes it anew after damage, a restore or a change of key. */
export function keepCanary(
  database: Database,
  store: DocumentStore,
): Promise<'whole' | 'made' | 'remade'> {
  return database.transaction(async (tx) => {
    // Two offices at once could leave the file of one with the key of the other.
    await tx.query(sql.unsafe`select pg_advisory_xact_lock(hashtext('talon canary'))`);
    await removeAbandonedLink(tx);
    const row = await tx.maybeOne(sql.type(storedCanary)`
      select id, size_bytes, wrapped_key, encode(sha256, 'hex') as sha256
      from documents where id = ${CANARY_DOCUMENT_ID}
    `);
    if (row && (await isWhole(store, row).catch(() => false))) return 'whole';

    const body = Readable.from([randomBytes(SIZE_BYTES)]);
    const { sizeBytes, sha256, wrappedKey } = await store.write(CANARY_DOCUMENT_ID, body);
    await tx.query(sql.unsafe`
      select store_canary(${sizeBytes}, ${sql.binary(sha256)}, ${sql.binary(wrappedKey)})
    `);
    return row ? 'remade' : 'made';
  });
}
