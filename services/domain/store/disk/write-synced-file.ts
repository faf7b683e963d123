import { open, type FileHandle } from 'node:fs/promises';
import { releaseBuffers } from '../../../platform/release-buffers.ts';

/** Syncing as it goes spares a large file one long flush at the end, which Postgres would feel. */
const SYNC_EVERY_BYTES = 32 * 1024 * 1024;

/** Creates a private file and syncs it. */
export async function writeSyncedFile(path: string, body: AsyncIterable<Buffer[]>): Promise<void> {
  await using file = await open(path, 'wx', 0o600);
  await writeSynced(file, body);
}

/** Each batch is written while the next is being made. */
export async function writeSynced(file: FileHandle, body: AsyncIterable<Buffer[]>): Promise<void> {
  let writing = Promise.resolve();
  let syncing = Promise.resolve();
  let unsyncedBytes = 0;
  try {
    for await (const batch of body) {
      await writing;
      if (unsyncedBytes >= SYNC_EVERY_BYTES) {
        await syncing;
        syncing = awaitedLater(file.datasync());
        unsyncedBytes = 0;
      }
      unsyncedBytes += lengthOf(batch);
      writing = awaitedLater(writeBatch(file, batch));
    }
    await writing;
    await syncing;
    await file.sync();
  } finally {
    await Promise.allSettled([writing, syncing]);
  }
}

async function writeBatch(file: FileHandle, batch: Buffer[]): Promise<void> {
  const { bytesWritten } = await file.writev(batch);
  // A disk that fills takes part of a batch without an error. Writing the rest brings it out.
  if (bytesWritten < lengthOf(batch)) {
    await file.writeFile(Buffer.concat(batch).subarray(bytesWritten));
  }
  releaseBuffers(batch);
}

function lengthOf(batch: Buffer[]): number {
  return batch.reduce((sum, buffer) => sum + buffer.length, 0);
}

/** Keeps a failure that comes before its `await` from ending the process as unhandled. */
function awaitedLater(work: Promise<void>): Promise<void> {
  work.catch(() => {});
  return work;
}
