import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { BACKED_UP } from '../../domain/backups/backed-up.ts';
import type { BlobStore } from '../../domain/store/blob-store.ts';
import { createDocumentStore } from '../../domain/store/encryption/encrypted-store.ts';
import { isSound } from '../../domain/store/upkeep/is-sound.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import type { KeeperSettings } from '../settings.ts';

export type StoreKeys = Pick<KeeperSettings, 'documentKey' | 'retiredDocumentKeys'>;

const storedFile = z.object({
  id: z.string(),
  sizeBytes: z.number(),
  sha256: z.instanceof(Buffer),
  wrappedKey: z.instanceof(Buffer),
});
export type StoredFile = z.output<typeof storedFile>;

/** The documents that should have a file. `rest` is a condition, perhaps with an order and a limit. */
export function storedFiles(
  database: Queries,
  rest: FragmentSqlToken,
): Promise<readonly StoredFile[]> {
  return database.any(sql.type(storedFile)`
    select id, size_bytes, sha256, wrapped_key from documents where ${BACKED_UP} and ${rest}
  `);
}

export const withIds = (ids: readonly string[]): FragmentSqlToken =>
  sql.fragment`id = any(${sql.array(ids, 'uuid')})`;

export function isSoundIn(
  blobs: BlobStore,
  { documentKey, retiredDocumentKeys }: StoreKeys,
  file: StoredFile,
  stopping: AbortSignal,
): Promise<boolean> {
  return isSound(createDocumentStore({ blobs, documentKey, retiredDocumentKeys }), file, stopping);
}
