import { Readable } from 'node:stream';
import { makeZip } from 'client-zip';

export interface ArchiveEntry {
  name: string;
  lastModified?: Date;
  input: AsyncGenerator<Uint8Array> | string;
}

/** A ZIP archive for staff, made as it is read. */
export function zipOf(entries: AsyncGenerator<ArchiveEntry>): Readable {
  async function* closingEach(): AsyncGenerator<ArchiveEntry> {
    for await (const entry of entries) {
      try {
        yield entry;
      } finally {
        if (typeof entry.input !== 'string') await entry.input.return(undefined);
      }
    }
  }
  const source = closingEach();
  // A reader that hangs up midway must not leave a document open.
  return Readable.from(makeZip(source), { objectMode: false }).once('close', () => {
    source.return(undefined).catch(() => {});
  });
}
