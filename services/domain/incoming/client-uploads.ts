// Files that come through the web inbox. That service holds no document key and cannot reach the
// store, so it leaves each as a whole upload, and the office takes it from there.
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { Intake } from '../documents/add-document.ts';
import { commitStored, storeUpload } from '../documents/store-upload.ts';
import { createFileBlobs } from '../store/disk/file-blobs.ts';
import { DamagedDocumentError, StoreFullError } from '../store/document-store.ts';
import { bodyOfUpload, markTaken } from '../uploads/take-upload.ts';
import { uploadRow, type Upload } from '../uploads/upload-row.ts';
import type { Uploads } from '../uploads/uploads.ts';
import { incomingName, incomingNote } from './incoming-text.ts';
import type { IncomingPolicy } from './policy.ts';
import { checkQuota, lockIncoming, type Offer } from './quota.ts';
import { receiveFile } from './receive-file.ts';
import type { IncomingRefusal } from './refusal-wording.ts';

/** Each takes memory while it runs. A browser sends one at a time. */
const MAX_UNFINISHED = 10;

export interface ClientUpload extends Offer {
  id: string;
  /** With `filename`, and perhaps `note`, `item`, `address` and `userAgent`. */
  metadata: Upload['metadata'];
}

/** For the uploads under way and one more. The office copies each as it takes it, one at a time. */
const roomToFinish = (db: Queries, sizeBytes: number): Promise<number> =>
  db.oneFirst(sql.type(z.object({ bytes: z.number() }))`
    select (
      ${sizeBytes}::bigint + coalesce(sum(size_bytes - received_bytes), 0)
        + greatest(max(size_bytes), ${sizeBytes}::bigint)
    )::bigint as bytes
    from client_uploads where document_id is null
  `);

export async function beginClientUpload(
  uploads: Uploads,
  { policy, freeBytes }: { policy: IncomingPolicy; freeBytes: () => Promise<number> },
  upload: ClientUpload,
): Promise<IncomingRefusal | undefined> {
  const { id, accountId, clientId, sizeBytes, metadata } = upload;
  if (sizeBytes === 0) return 'empty';
  const owner = String(accountId);
  const free = await freeBytes();
  return uploads.database.transaction(async (tx) => {
    const isBound = await tx.exists(sql.unsafe`
      select from bindings b where client_id = ${clientId} and ${accountOwns(accountId, 'b')}
    `);
    if (!isBound) return 'unbound';
    await lockIncoming(tx, clientId);
    // A sender who starts again must not be held up by what they have left behind.
    await tx.query(statement`
      delete from client_uploads where owner = ${owner} and not is_whole and (
        (size_bytes = ${sizeBytes} and metadata ->> 'filename' = ${metadata.filename ?? null})
        or id in (
          select id from client_uploads where owner = ${owner} and not is_whole
          order by touched_at desc offset ${MAX_UNFINISHED - 1}
        )
      )
    `);
    const refusal = await checkQuota(tx, upload, policy);
    if (refusal) return refusal;
    if (free - (await roomToFinish(tx, sizeBytes)) < policy.keepFree) return 'no-room';
    await uploads.create(tx, { id, owner, clientId, metadata, sizeBytes });
    return undefined;
  });
}

/** Those that have not become files yet, oldest first. */
export function listClientUploads(db: Queries, accountId: number): Promise<readonly Upload[]> {
  return db.any(sql.type(uploadRow)`
    select u.* from client_uploads u join bindings b using (client_id)
    where u.owner = ${String(accountId)} and ${accountOwns(accountId, 'b')} and u.document_id is null
    order by u.touched_at
  `);
}

/** A client can put anything into an upload's metadata, and the web inbox is not trusted either. */
const described = z.object({
  filename: z.string().catch('').transform(incomingName),
  note: z.string().catch('').transform(incomingNote),
  item: z.guid().nullable().catch(null),
  address: z.ipv4().nullable().catch(null),
  userAgent: z.string().nullable().catch(null),
});

export const nameOfUpload = ({ metadata }: Upload): string => described.parse(metadata).filename;

async function takeClientUpload(intake: Intake, uploads: Uploads, upload: Upload): Promise<void> {
  const {
    filename: name,
    note,
    item: itemId,
    address,
    userAgent,
  } = described.parse(upload.metadata);
  // Its size was allowed by the limits for clients' files, and those for documents do not apply.
  const limits = { ...intake.limits, policy: { ...intake.limits.policy, maxSize: Infinity } };
  const written = await storeUpload({ ...intake, limits }, bodyOfUpload(uploads, upload));
  if (written === 'no-room')
    throw new StoreFullError('The disk has no room to take a client’s upload.');
  if (typeof written === 'string') return void (await uploads.remove(upload.id));
  const file = { accountId: Number(upload.owner), clientId: upload.clientId!, name, note, itemId };
  const isStored = await commitStored(intake, written.id, async (tx) => {
    // Otherwise its sender has taken it back meanwhile, or another office has been quicker.
    const isWanted = await tx.exists(sql.unsafe`
      select from client_uploads where id = ${upload.id} and document_id is null for update
    `);
    if (!isWanted) return false;
    const { outcome, documentId } = await receiveFile(
      tx,
      { ...file, requester: { address, userAgent } },
      written,
    );
    if (documentId) await markTaken(tx, uploads, upload.id, documentId);
    else await tx.query(statement`delete from client_uploads where id = ${upload.id}`);
    return outcome === 'stored';
  });
  if (!isStored) await intake.store.remove(written.id);
  await createFileBlobs(uploads.dir).remove(upload.fileId);
}

/** Makes incoming files of the whole uploads, the smallest first. One that fails holds up no other. */
export async function takeClientUploads(
  intake: Intake,
  uploads: Uploads,
  stopping: AbortSignal,
): Promise<void> {
  const whole = await intake.database.any(sql.prepared('whole_client_uploads', uploadRow)`
    select * from client_uploads where is_whole and document_id is null order by size_bytes limit 200
  `);
  const failures: unknown[] = [];
  for (const upload of whole) {
    if (stopping.aborted) return;
    await takeClientUpload(intake, uploads, upload).catch(async (error: unknown) => {
      // Its sender sees it as unfinished again, and is asked to choose the file once more.
      if (error instanceof DamagedDocumentError) await uploads.restart(upload.id);
      failures.push(error);
    });
  }
  if (failures.length > 0) throw failures[0];
}

/** Gives the id of the file that the upload has become, or that id itself if it is no upload. Null once it is gone. */
export async function withdrawClientUpload(
  uploads: Uploads,
  accountId: number,
  id: string,
): Promise<string | null> {
  const owner = String(accountId);
  if (await uploads.remove(id, sql.fragment`owner = ${owner} and document_id is null`)) return null;
  return (await uploads.find(owner, id))?.documentId ?? id;
}
