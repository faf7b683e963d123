import type { Readable } from 'node:stream';
import { withDeadline } from '../../../platform/deadline.ts';
import { releaseBuffers } from '../../../platform/release-buffers.ts';
import { MissingBlobError, type BlobReader } from '../blob-store.ts';
import type { Connection } from './connect.ts';
import { BucketError, bucketFault, isFault } from './faults.ts';

/** A server drops an answer that a slow client has left unread, so a cut one is asked for again. */
const TRIES_PER_READ = 3;

interface Answer {
  body: Readable;
  pieces: AsyncIterator<Buffer, undefined>;
  /** Received and not yet handed on. It begins at `position`. */
  spare: Buffer;
  position: number;
  end: number;
}

/**
 * A read asks for exactly its range, unless it goes on from the one before. That one asks for all
 * the rest, and later reads draw on its answer: a download of any length costs two requests.
 */
export function openObjectReader(bucket: Connection, id: string): BlobReader {
  const object = bucket.objectOf(id);
  let answer: Answer | undefined;
  let lastEnd: number | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  let closed = false;

  function drop(): void {
    answer?.body.destroy();
    answer = undefined;
  }

  /** Nothing where the object ends before `start`. */
  async function request(start: number, end: number | undefined): Promise<Answer | undefined> {
    const Range = `bytes=${start}-${end === undefined ? '' : end - 1}`;
    let got;
    try {
      got = await bucket.ask((s3, options) => s3.getObject({ ...object, Range }, options));
    } catch (error) {
      if (isFault(error, 'InvalidRange')) return undefined;
      throw isFault(error, 'NoSuchKey') ? new MissingBlobError() : error;
    }
    // An error between reads is met by the next one.
    const body = (got.Body as Readable).on('error', () => {});
    const { ContentLength: length, ContentRange: range } = got;
    if (length === undefined || (start > 0 && !range?.startsWith(`bytes ${start}-`))) {
      body.destroy();
      throw new BucketError('RangeIgnored');
    }
    const pieces = body[Symbol.asyncIterator]();
    return { body, pieces, spare: Buffer.alloc(0), position: start, end: start + length };
  }

  async function draw(from: Answer, into: Buffer): Promise<number> {
    let filled = 0;
    while (filled < into.length && from.position < from.end) {
      if (from.spare.length === 0) {
        const { value } = await from.pieces.next();
        if (!value) throw new BucketError('AnswerCutShort');
        from.spare = value;
      }
      const copied = from.spare.copy(into, filled);
      from.spare = from.spare.subarray(copied);
      from.position += copied;
      filled += copied;
    }
    // Only an answer that was read to its end leaves its connection for the next request.
    if (from.position === from.end) await from.pieces.next();
    return filled;
  }

  async function fill(start: number, into: Buffer): Promise<number> {
    const end = start + into.length;
    const goesOn = start === lastEnd;
    lastEnd = end;
    if (answer?.position !== start) drop();
    for (let tries = 1; ; tries += 1) {
      answer ??= await request(start, goesOn ? undefined : end);
      if (!answer) return 0;
      try {
        const filled = await withDeadline(draw(answer, into), bucket.deadlines.answerMs);
        if (answer.position === answer.end) drop();
        return filled;
      } catch (error) {
        drop();
        if (tries === TRIES_PER_READ) throw bucketFault(error);
      }
    }
  }

  return {
    async read(start, end, use) {
      if (closed) throw new Error('The reader is closed.');
      const bytes = Buffer.allocUnsafeSlow(end - start);
      const filling = queue.then(() => (start === end ? 0 : fill(start, bytes)));
      queue = filling.catch(() => {});
      const result = use(bytes.subarray(0, await filling));
      releaseBuffers([bytes]);
      return result;
    },
    close() {
      closed = true;
      void queue.then(drop);
      return Promise.resolve();
    },
  };
}
