import type { UploadBody } from '../domain/documents/upload-limits.ts';
import { withDeadline } from '../platform/deadline.ts';
import { presentAdmission } from './large-bodies.ts';
import { Problem, tooLarge } from './problems.ts';

/** A body of up to this size waits for nothing. */
export const SMALL_BODY_BYTES = 64 * 1024;
const ARRIVAL_DEADLINE_MS = 10 * 60_000;

const over = (maxBytes: number): Problem =>
  tooLarge(`This body may have up to ${maxBytes} bytes.`, maxBytes);

/** A body that is small enough to be held whole. Every such body is read here. */
export async function wholeBody(
  { chunks, declaredBytes }: UploadBody,
  maxBytes: number,
): Promise<Buffer> {
  const mostBytes = declaredBytes ?? maxBytes;
  if (mostBytes > maxBytes) throw over(maxBytes);
  const admission = presentAdmission();
  const source = chunks[Symbol.asyncIterator]();
  const deadline = Date.now() + ARRIVAL_DEADLINE_MS;
  const nextChunk = (): Promise<IteratorResult<Uint8Array>> =>
    withDeadline(source.next(), deadline - Date.now()).catch(() => {
      throw new Problem('cut-short', 'The connection ended before the body did.');
    });

  let body: Buffer = Buffer.alloc(Math.min(mostBytes, SMALL_BODY_BYTES));
  let sizeBytes = 0;
  try {
    for (let chunk = await nextChunk(); !chunk.done; chunk = await nextChunk()) {
      const grownBytes = sizeBytes + chunk.value.length;
      if (grownBytes > mostBytes) throw over(mostBytes);
      if (grownBytes > body.length) {
        const start = body;
        body = (await admission?.takeRoom(mostBytes)) ?? Buffer.alloc(mostBytes);
        body.set(start);
      }
      body.set(chunk.value, sizeBytes);
      sizeBytes = grownBytes;
    }
  } finally {
    // Not awaited: past the deadline, it would wait behind the chunk that never came.
    source.return?.().catch(() => {});
  }
  if (sizeBytes > SMALL_BODY_BYTES) await admission?.takeTurn();
  return body.subarray(0, sizeBytes);
}
