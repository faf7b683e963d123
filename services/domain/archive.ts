import { Readable } from 'node:stream';
import { makeZip } from 'client-zip';

export interface ArchiveEntry {
  name: string;
  lastModified?: Date;
  input: AsyncIterable<Uint8Array> | string;
}

/** A ZIP archive for staff, made as it is read. */
export function zipOf(entries: AsyncGenerator<ArchiveEntry>): Readable {
  // A reader that hangs up midway must not leave a document open.
  return Readable.from(makeZip(entries), { objectMode: false }).once('close', () => {
    entries.return(undefined).catch(() => {});
  });
}
