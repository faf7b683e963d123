import type { ServerResponse } from 'node:http';
import { readEnd } from '../domain/links/link-file.ts';
import type { Link } from '../domain/links/link.ts';
import { nextLastByte } from '../domain/links/rules/grants.ts';
import { CHUNK_BYTES, type DocumentReader } from '../domain/store/document-store.ts';
import { releaseBuffers } from '../platform/release-buffers.ts';
import type { StreamLease } from './stream-lease.ts';

/** A small document fits in the first block, so one commit opens its stream and spends its link. */
const FIRST_BLOCK_BYTES = 4 * CHUNK_BYTES;
const MAX_BLOCK_BYTES = 16 * CHUNK_BYTES;
/** If writing a block takes longer than this, the browser is taken to be slow. */
const SLOW_WRITE_MS = 20;

export function blockEnd(
  link: Link,
  position: number,
  end: number,
  blockBytes = FIRST_BLOCK_BYTES,
): number {
  return Math.min(end, readEnd(link, position, blockBytes));
}

/** Splits buffers after so many bytes. */
function split(buffers: Buffer[], bytes: number): [Buffer[], Buffer[]] {
  const [before, after]: [Buffer[], Buffer[]] = [[], []];
  for (const buffer of buffers) {
    if (bytes > 0) before.push(buffer.subarray(0, bytes));
    if (bytes < buffer.length) after.push(buffer.subarray(Math.max(0, bytes)));
    bytes -= buffer.length;
  }
  return [before, after];
}

/** Resolves to whether the connection took all the buffers before it closed. */
function write(response: ServerResponse, buffers: Buffer[]): Promise<boolean> {
  return new Promise((resolve) => {
    const onClose = (): void => resolve(false);
    const onWritten = (error?: Error | null): void => {
      // After an error the connection closes, and `onClose` resolves the promise.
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
 * Writes the stream's range one block at a time, starting with `firstBlock`, which is already
 * granted. A block stays in memory until the browser takes it, so a slow browser gets blocks of one
 * chunk, or from a bundle of one small document. They grow by a chunk for each 2 MiB that it takes
 * without delay.
 */
export async function pump(
  response: ServerResponse,
  reader: DocumentReader,
  lease: StreamLease,
  { firstBlock, link }: { firstBlock: Buffer[]; link: Link },
): Promise<void> {
  const { report } = lease;
  const leastBytes = link.bundle ? FIRST_BLOCK_BYTES : CHUNK_BYTES;
  let keptUpBytes = 0;

  async function writeBlock(buffers: Buffer[]): Promise<void> {
    const bytes = buffers.reduce((total, { length }) => total + length, 0);
    const end = report.position + bytes;
    if (bytes === 0 || !(await lease.allows(end))) return;
    // A block counts as written as soon as its write starts, because a browser may get part of it
    // and resume from there, which would leave a gap in the record. The range's last byte counts
    // only once the write has succeeded, because it may be the one that makes the file `sent`.
    report.position = Math.min(end, report.end - 1);
    const began = performance.now();
    if (await write(response, buffers)) report.position = end;
    keptUpBytes = performance.now() - began > SLOW_WRITE_MS ? 0 : keptUpBytes + bytes;
  }

  let block = firstBlock;
  await writeBlock(block);
  while (report.position < report.end && !lease.isCut) {
    releaseBuffers(block);
    const grownBytes = leastBytes + CHUNK_BYTES * Math.floor(keptUpBytes / 2 ** 21);
    const blockBytes = Math.min(MAX_BLOCK_BYTES, grownBytes);
    const end = blockEnd(link, report.position, report.end, blockBytes);
    block = await reader.read(report.position, end);
    const spendsAt = nextLastByte(link, report.position);
    // Asking for a last byte spends the link, so all that comes before it is written first.
    const parts = end < spendsAt ? [block] : split(block, spendsAt - 1 - report.position);
    for (const part of parts) await writeBlock(part);
  }
  if (!lease.isCut) releaseBuffers(block);
}
