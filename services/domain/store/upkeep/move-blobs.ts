import { createHash, type Hash } from 'node:crypto';
import { inParallel } from '../../../platform/in-parallel.js';
import { OperatorError } from '../../../platform/operator-error.ts';
import { releaseBuffers } from '../../../platform/release-buffers.ts';
import { MissingBlobError, type BlobStore, type ListedBlob } from '../blob-store.ts';

const BLOCK_BYTES = 1024 * 1024;
/** Most documents are small, so the wait for each answer is what takes the time. */
const AT_ONCE = 4;

async function* blocksOf(store: BlobStore, id: string, hash: Hash): AsyncGenerator<Buffer[]> {
  const reader = await store.open(id);
  try {
    for (let at = 0, last = false; !last; at += BLOCK_BYTES) {
      const block = await reader.read(at, at + BLOCK_BYTES, (bytes) => Buffer.from(bytes));
      last = block.length < BLOCK_BYTES;
      hash.update(block);
      yield [block];
    }
  } finally {
    await reader.close();
  }
}

/** Copies a blob and reads the copy back. False for a blob that `from` does not have. */
export async function copyBlob(from: BlobStore, to: BlobStore, id: string): Promise<boolean> {
  const [sent, kept] = [createHash('sha256'), createHash('sha256')];
  try {
    await to.put(id, blocksOf(from, id, sent));
  } catch (error) {
    if (error instanceof MissingBlobError) return false;
    throw error;
  }
  try {
    for await (const block of blocksOf(to, id, kept)) releaseBuffers(block);
  } catch (error) {
    if (!(error instanceof MissingBlobError)) throw error;
  }
  if (!sent.digest().equals(kept.digest())) {
    throw new OperatorError(`The copy of document ${id} did not read back as it was written.`);
  }
  return true;
}

/**
 * Copies each blob, reads the copy back, and only then removes the original. What is left in `from`
 * is all the state that there is, so a run that was cut goes on by being run again.
 */
export async function moveBlobs(
  from: BlobStore,
  to: BlobStore,
  onMoved: (count: number) => void = () => {},
): Promise<number> {
  let moved = 0;
  const move = async ({ id }: ListedBlob): Promise<void> => {
    if (!(await copyBlob(from, to, id))) return;
    await from.remove(id);
    onMoved(++moved);
  };
  await inParallel(from.list(), move, AT_ONCE);
  return moved;
}
