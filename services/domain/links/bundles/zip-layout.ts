import { directoryRecordBytes, headerBytes, trailer, type ZipEntry } from './zip-records.ts';

/** `start` is the offset of the file's first byte in the archive. Its header ends there. */
export type PlacedEntry = ZipEntry & { start: number };

export const endOf = ({ start, sizeBytes }: Pick<PlacedEntry, 'start' | 'sizeBytes'>): number =>
  start + sizeBytes;

/** Where an entry's header begins. For the index after the last, where the directory does. */
export const headerAt = (entries: readonly PlacedEntry[], index: number): number =>
  index === 0 ? 0 : endOf(entries[index - 1]!);

/** Where each entry's directory record begins, and last where the trailer does. */
export function directoryOffsets(entries: readonly PlacedEntry[]): number[] {
  let at = headerAt(entries, entries.length);
  return [
    at,
    ...entries.map((entry, index) => (at += directoryRecordBytes(entry, headerAt(entries, index)))),
  ];
}

/** Places files in an archive. It needs none of their bytes, not even a CRC. */
export function layOut<Entry extends ZipEntry>(
  files: readonly Entry[],
): { entries: (Entry & PlacedEntry)[]; sizeBytes: number } {
  let at = 0;
  const entries = files.map((file) => {
    const start = at + headerBytes(file);
    at = start + file.sizeBytes;
    return { ...file, start };
  });
  const trailerAt = directoryOffsets(entries).at(-1)!;
  return { entries, sizeBytes: trailerAt + trailer(entries.length, at, trailerAt).length };
}

/** How many of the entries end at or before an offset: the index of the one that it lies in. */
export function countEnded(entries: readonly PlacedEntry[], offset: number): number {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (endOf(entries[middle]!) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
