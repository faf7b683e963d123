import type { ServerResponse } from 'node:http';
import { readEnd } from '../domain/links/link-file.ts';
import type { Link } from '../domain/links/link.ts';
import { nextLastByte } from '../domain/links/rules/grants.ts';
import { CHUNK_BYTES, type DocumentReader } from '../domain/store/document-store.ts';
import { releaseBuffers } from '../platform/release-buffers.ts';
import { writeAll, writeWhatFits } from './response-writes.ts';
import type { StreamLease } from './stream-lease.ts';

/** A small document fits in the first block, so one commit opens its stream and spends its link. */
const FIRST_BLOCK_BYTES = 4 * CHUNK_BYTES;
const MAX_BLOCK_BYTES = 16 * CHUNK_BYTES;
/** If writing a block takes longer than this, the browser is taken to be slow. */
const SLOW_WRITE_MS = 20;
const KEPT_UP_BYTES = 2 * 1024 * 1024;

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

interface Source {
  link: Link;
  /** Already granted. */
  firstBlock: Buffer[];
  /** As on a disk. A bucket would be sent a new request each time. */
  isCheapToReread: boolean;
}

const bytesIn = (buffers: Buffer[]): number => buffers.reduce((sum, { length }) => sum + length, 0);

/**
 * Writes the stream's range one block at a time. A block stays in memory until the browser takes it,
 * so blocks start at one chunk, or in a bundle at one small document, and grow by a chunk for each
 * `KEPT_UP_BYTES` that it takes without delay. For a slow browser not even that is kept: what the
 * connection cannot take at once is dropped, and read again when it has room.
 */
export async function pump(
  response: ServerResponse,
  reader: DocumentReader,
  lease: StreamLease,
  { firstBlock, link, isCheapToReread }: Source,
): Promise<void> {
  const { report } = lease;
  const leastBytes = link.bundle ? FIRST_BLOCK_BYTES : CHUNK_BYTES;
  let keptUpBytes = 0;
  // A bundle's blocks cost more to read again, so its browser is taken for fast until it is not.
  let mayBeSlow = !link.bundle;

  async function writeAndWait(buffers: Buffer[]): Promise<void> {
    const bytes = bytesIn(buffers);
    const end = report.position + bytes;
    // A block counts as written as soon as its write starts, because a browser may get part of it
    // and resume from there, which would leave a gap in the record. The range's last byte counts
    // only once the write has succeeded, because it may be the one that makes the file `sent`.
    report.position = Math.min(end, report.end - 1);
    const began = performance.now();
    if (await writeAll(response, buffers)) report.position = end;
    const wasSlow = performance.now() - began > SLOW_WRITE_MS;
    keptUpBytes = wasSlow ? 0 : keptUpBytes + bytes;
    mayBeSlow ||= wasSlow;
  }

  /** Gives the first byte that did not fit, if any. Writing it is the way to wait for room. */
  function writeAtOnce(buffers: Buffer[]): Buffer | undefined {
    const taken = writeWhatFits(response, buffers);
    report.position += taken;
    keptUpBytes += taken;
    const [next] = split(buffers, taken)[1];
    return next && Buffer.from(next.subarray(0, 1));
  }

  async function writeNextBlock(): Promise<void> {
    const growth = Math.floor(keptUpBytes / KEPT_UP_BYTES);
    const blockBytes = Math.min(MAX_BLOCK_BYTES, leastBytes + CHUNK_BYTES * growth);
    const end = blockEnd(link, report.position, report.end, blockBytes);
    const block = await reader.read(report.position, end);
    const spendsAt = nextLastByte(link, report.position);
    // Asking for a last byte spends the link, so all that comes before it is written first.
    const parts = end < spendsAt ? [block] : split(block, spendsAt - 1 - report.position);
    for (const part of parts) {
      const partEnd = report.position + bytesIn(part);
      if (partEnd === report.position) continue;
      if (!(await lease.allows(partEnd))) return;
      if (isCheapToReread && mayBeSlow && growth === 0 && partEnd < report.end) {
        const next = writeAtOnce(part);
        if (!next) continue;
        releaseBuffers(block);
        return writeAndWait([next]);
      }
      await writeAndWait(part);
    }
    if (!lease.isCut) releaseBuffers(block);
  }

  const firstEnd = report.position + bytesIn(firstBlock);
  if (firstEnd > report.position && (await lease.allows(firstEnd))) await writeAndWait(firstBlock);
  if (!lease.isCut) releaseBuffers(firstBlock);
  while (report.position < report.end && !lease.isCut) await writeNextBlock();
}
