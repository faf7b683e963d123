import type { UploadBody } from '../domain/documents/upload-limits.ts';
import { Problem } from './problems.ts';

/** A body that is small enough to be held whole. */
export async function wholeBody({ chunks }: UploadBody, maxBytes: number): Promise<Buffer> {
  const copies: Buffer[] = [];
  let sizeBytes = 0;
  try {
    for await (const chunk of chunks) {
      sizeBytes += chunk.length;
      if (sizeBytes > maxBytes) break;
      // A chunk's memory is given back as soon as the next is asked for.
      copies.push(Buffer.from(chunk));
    }
  } catch {
    throw new Problem('cut-short', 'The connection ended before the body did.');
  }
  if (sizeBytes > maxBytes) {
    throw new Problem('too-large', `This body may have up to ${maxBytes} bytes.`);
  }
  return Buffer.concat(copies);
}
