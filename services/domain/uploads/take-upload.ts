import { sql } from 'slonik';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { UploadBody } from '../documents/upload-limits.ts';
import { blobPath, createFileBlobs, type FileBlobs } from '../store/disk/file-blobs.ts';
import { readPart } from './part-file.ts';
import { partKeyOf, type Upload } from './upload-row.ts';
import type { Uploads } from './uploads.ts';

/**
 * A whole upload, as the body of a call that stores a file. The upload stays, so the call may be
 * made again after a refusal. `folder` is the document store's, if the parts lie on its filesystem
 * and the store keeps its files there: then no byte is copied.
 */
export function bodyOfUpload(uploads: Uploads, upload: Upload, folder?: FileBlobs): UploadBody {
  const { fileId, sizeBytes, sha256, crc32 } = upload;
  const key = (): Buffer => partKeyOf(uploads.keys, upload);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* readPart(createFileBlobs(uploads.dir), key(), upload);
  }
  const body = { chunks: chunks(), declaredBytes: sizeBytes };
  if (!folder || sha256 === null || crc32 === null) return body;
  return {
    ...body,
    async storeAs(documentId) {
      await folder.link(documentId, blobPath(uploads.dir, fileId));
      const stored = { id: documentId, sizeBytes };
      return {
        ...stored,
        sha256,
        crc32,
        wrappedKey: uploads.keys.wrap(key(), stored),
      };
    },
  };
}

/** The row stays for a day, for a sender who missed the answer. A client's keeps no name, as the file may be taken back. */
export async function markTaken(
  tx: Queries,
  { table }: Uploads,
  id: string,
  documentId: string,
): Promise<void> {
  await tx.query(statement`
    update ${sql.identifier([table])} set document_id = ${documentId}, touched_at = now(), wrapped_key = '',
      metadata = case when ${table === 'uploads'} then metadata else '{}' end
    where id = ${id}
  `);
}
