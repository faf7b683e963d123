import { randomBytes, randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import { createFileBlobs } from '../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../services/domain/store/encryption/encrypted-store.ts';
import type { Stack } from '../support/stack.ts';
import { prepareMany } from './rig.ts';

/** Sizes run evenly from a tenth of the mean to 1.9 times the mean. */
const shareOfMean = (index: number) => 0.1 + 0.2 * (index % 10);

/** Stores documents as the office would, without the upload. Returns their ids. */
export async function fillStore(stack: Stack, totalBytes: number, count: number) {
  await stack.api.post('/clients', { code: 'archive', name: 'Example Archive' });
  const store = createDocumentStore({
    blobs: createFileBlobs(stack.documentsDir),
    documentKey: Buffer.from(stack.secrets.documentKey, 'hex'),
  });
  // Each file has a key of its own, so the stored ones have nothing in common for restic to find.
  const content = randomBytes(Math.ceil((2 * totalBytes) / count));
  const stored = await prepareMany(count, (index) => {
    const bytes = content.subarray(0, Math.round((shareOfMean(index) * totalBytes) / count));
    return store.write(randomUUID(), ReadableStream.from([bytes]));
  });
  const rows = stored.map(({ id, sizeBytes, sha256, wrappedKey }) => [
    id,
    sizeBytes,
    sha256.toString('hex'),
    wrappedKey.toString('hex'),
  ]);
  await stack.database.query(sql.unsafe`
    with sending as (
      insert into sendings (client_id) select id from clients where code = 'archive' returning *
    )
    insert into documents (
      id, client_id, sending_id, name, search_name, media_type, size_bytes, sha256, wrapped_key
    )
    select s.id, sending.client_id, sending.id, s.id || '.pdf', s.id || '.pdf', 'application/pdf', size_bytes,
      decode(sha256, 'hex'), decode(wrapped_key, 'hex')
    from sending,
      ${sql.unnest(rows, ['uuid', 'int8', 'text', 'text'])} as s (id, size_bytes, sha256, wrapped_key)
  `);
  return stored.map(({ id }) => id);
}
