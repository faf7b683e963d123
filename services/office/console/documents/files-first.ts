import { isSignature } from '../../../domain/documents/signatures.js';
import { Problem } from '../../problems.ts';
import type { PostedFile } from '../page.ts';

/** A detached signature has a few kilobytes. A `.p7s` that holds its document may have any size. */
const MAX_KEPT_BYTES = 4 * 1024 * 1024;

async function* joined(
  read: Uint8Array[],
  rest: AsyncIterator<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  yield* read;
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}

/**
 * A form's files, with the signatures last. A form can be read only in the browser's order, so
 * signatures wait in memory. One that does not fit there goes in its turn.
 */
export async function* filesFirst(files: AsyncIterable<PostedFile>): AsyncGenerator<PostedFile> {
  const kept: PostedFile[] = [];
  let keptBytes = 0;
  for await (const file of files) {
    if (!isSignature(file.name)) {
      yield file;
      continue;
    }
    const rest = file.body.chunks[Symbol.asyncIterator]();
    const read: Uint8Array[] = [];
    let bytes = keptBytes;
    while (bytes <= MAX_KEPT_BYTES) {
      const next = await rest.next().catch(() => {
        throw new Problem('cut-short', 'The form did not arrive whole.');
      });
      if (next.done) break;
      // A copy, since a chunk's memory may be given back once the next is asked for.
      read.push(Buffer.from(next.value));
      bytes += next.value.length;
    }
    const again = { ...file, body: { ...file.body, chunks: joined(read, rest) } };
    if (bytes > MAX_KEPT_BYTES) {
      yield again;
    } else {
      kept.push(again);
      keptBytes = bytes;
    }
  }
  yield* kept;
}
