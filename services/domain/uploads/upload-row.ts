import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import { KEY_BYTES, type KeyWrapper } from '../store/encryption/key-wrapper.ts';

export const uploadRow = z.object({
  id: z.string(),
  owner: z.string(),
  clientId: z.string().nullable(),
  metadata: z.record(z.string(), z.string().nullable()),
  sizeBytes: z.number(),
  receivedBytes: z.number(),
  fileId: z.string(),
  tail: z.instanceof(Buffer).nullable(),
  wrappedKey: z.instanceof(Buffer),
  isWhole: z.boolean(),
  sha256: z.instanceof(Buffer).nullable(),
  crc32: z.number().nullable(),
  documentId: z.string().nullable(),
  touchedAt: z.date(),
});
export type Upload = z.output<typeof uploadRow>;
export type NewUpload = Pick<Upload, 'id' | 'owner' | 'clientId' | 'metadata' | 'sizeBytes'>;

/** Where one kind of sender's uploads are kept. */
export interface UploadPlace {
  database: Database;
  table: 'uploads' | 'client_uploads';
  dir: string;
  keys: KeyWrapper;
}

/** The upload was removed, or another process has gone on with it. */
export class UploadGoneError extends Error {
  override name = 'UploadGoneError';
}

/** A wrapped key for an upload's file. The size may change, so the key is bound to the id alone. */
export const newPartKey = (keys: KeyWrapper, id: string): Buffer =>
  keys.wrap(randomBytes(KEY_BYTES), { id, sizeBytes: 0 });

/** Throws `DamagedDocumentError` if the appliance's key has changed since. */
export const partKeyOf = (
  keys: KeyWrapper,
  { id, wrappedKey }: Pick<Upload, 'id' | 'wrappedKey'>,
): Buffer => keys.unwrap({ id, sizeBytes: 0, wrappedKey });
