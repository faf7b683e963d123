import type { ServerResponse } from 'node:http';
import { CHUNK_BYTES, type DocumentReader } from '../domain/store/document-store.ts';
import { releaseBuffers } from '../platform/release-buffers.ts';
import type { StreamLease } from './stream-lease.ts';

/** Holds a small document whole, so that one commit can open its stream and spend its link. */
const FIRST_BLOCK_BYTES = 4 * CHUNK_BYTES;
const MAX_BLOCK_BYTES = 16 * CHUNK_BYTES;
/** A block that took longer than this to leave has met a slow reader. */
const SLOW_WRITE_MS = 20;

/** Blocks end on chunk borders, so that no chunk is decrypted twice. */
export function blockEnd(position: number, end: number, blockBytes = FIRST_BLOCK_BYTES): number {
  return Math.min(end, position - (position % CHUNK_BYTES) + blockBytes);
}

/** Resolves to whether the connection took all the buffers before it closed. */
function write(response: ServerResponse, buffers: Buffer[]): Promise<boolean> {
  return new Promise((resolve) => {
    const onClose = (): void => resolve(false);
    const onWritten = (error?: Error | null): void => {
      // After an error the connection closes, and that settles it.
      if (error) return;
      response.off('close', onClose);
      resolve(true);
    };
    response.once('close', onClose).cork();
    for (const buffer of buffers)
      response.write(buffer, buffer === buffers.at(-1) ? onWritten : undefined);
    response.uncork();
  });
}

/**
 * Writes a granted first block, and then the rest of the stream's range, one block at a time. A
 * waiting block is memory, so blocks shrink to one chunk for a slow reader, and grow only for a
 * reader that has long kept up.
 */
export async function pump(
  response: ServerResponse,
  reader: DocumentReader,
  lease: StreamLease,
  { firstBlock, sizeBytes }: { firstBlock: Buffer[]; sizeBytes: number },
): Promise<void> {
  const { report } = lease;
  let keptUpBytes = 0;

  async function send(buffers: Buffer[]): Promise<void> {
    const bytes = buffers.reduce((total, { length }) => total + length, 0);
    const end = report.position + bytes;
    if (bytes === 0 || !(await lease.allows(end))) return;
    // Bytes count from the start of their write, since a client may get part of a block and resume
    // from there. The range's last byte alone counts once it has left: it may complete the file.
    report.position = Math.min(end, report.end - 1);
    const began = performance.now();
    if (await write(response, buffers)) report.position = end;
    keptUpBytes = performance.now() - began > SLOW_WRITE_MS ? 0 : keptUpBytes + bytes;
  }

  let block = firstBlock;
  await send(block);
  while (report.position < report.end && !lease.isCut) {
    releaseBuffers(block);
    const blockBytes = Math.min(
      MAX_BLOCK_BYTES,
      CHUNK_BYTES * (1 + Math.floor(keptUpBytes / 2 ** 21)),
    );
    const end = blockEnd(report.position, report.end, blockBytes);
    block = await reader.read(report.position, end);
    if (end < sizeBytes) {
      await send(block);
    } else {
      // The link is spent as late as can be: when all but the last byte has left.
      const tail = block.at(-1)!;
      await send([...block.slice(0, -1), tail.subarray(0, -1)]);
      await send([tail.subarray(-1)]);
    }
  }
  if (!lease.isCut) releaseBuffers(block);
}
