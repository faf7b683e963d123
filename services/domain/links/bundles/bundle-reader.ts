import type { DocumentReader, DocumentStore, StoredDocument } from '../../store/document-store.ts';
import type { BundleEntry } from './bundle.ts';
import type { Checksums } from './checksums.ts';
import { countEnded, directoryOffsets, headerAt } from './zip-layout.ts';
import { directoryRecord, header, trailer } from './zip-records.ts';

const storedAs = ({ id, sizeBytes, wrappedKey }: BundleEntry): StoredDocument => ({
  id,
  sizeBytes,
  wrappedKey: Buffer.from(wrappedKey, 'hex'),
});

/**
 * Reads a bundle as if it were one stored file, with at most one of its documents open. A read must
 * end before the next begins.
 */
export function openBundle(
  entries: readonly BundleEntry[],
  { store, checksums }: { store: DocumentStore; checksums: Checksums },
): DocumentReader {
  let current: { entry: BundleEntry; reader: DocumentReader } | undefined;
  let offsets: number[] | undefined;

  async function close(): Promise<void> {
    await current?.reader.close();
    current = undefined;
  }

  async function readFile(entry: BundleEntry, start: number, end: number): Promise<Buffer[]> {
    if (current?.entry !== entry) {
      await close();
      current = { entry, reader: await store.open(storedAs(entry)) };
    }
    const from = Math.max(0, start - entry.start);
    return current.reader.read(from, Math.min(entry.sizeBytes, end - entry.start));
  }

  /** The part of a record at the offset `at` that lies in the range. */
  const cut = (record: Buffer, at: number, start: number, end: number): Buffer =>
    record.subarray(Math.max(0, start - at), end - at);

  async function readDirectory(start: number, end: number): Promise<Buffer> {
    offsets ??= directoryOffsets(entries);
    const first = Math.max(
      0,
      offsets.findLastIndex((at) => at <= start),
    );
    const records: Buffer[] = [];
    for (let index = first; index < offsets.length && offsets[index]! < end; index += 1) {
      const entry = entries[index];
      if (entry) {
        const crc32 = entry.crc32 ?? (await checksums(storedAs(entry)));
        records.push(directoryRecord(entry, crc32, headerAt(entries, index)));
      } else {
        records.push(trailer(entries.length, offsets[0]!, offsets[index]!));
      }
    }
    return cut(Buffer.concat(records), offsets[first]!, start, end);
  }

  return {
    async read(start, end) {
      const pieces: Buffer[] = [];
      if (start === end) return pieces;
      for (let index = countEnded(entries, start); headerAt(entries, index) < end; index += 1) {
        const entry = entries[index];
        if (!entry) return [...pieces, await readDirectory(start, end)];
        if (start < entry.start) {
          const crc32 = entry.crc32 ?? (await checksums(storedAs(entry)));
          pieces.push(cut(header(entry, crc32), headerAt(entries, index), start, end));
        }
        if (end > entry.start) pieces.push(...(await readFile(entry, start, end)));
      }
      return pieces;
    },
    close,
  };
}
