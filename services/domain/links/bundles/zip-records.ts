/**
 * The records of a ZIP archive whose entries are stored uncompressed (PKWARE's APPNOTE 6.3):
 *
 *     header 1, file 1, header 2, file 2, …, directory record 1, 2, …, trailer
 *
 * Each header has its file's CRC and size. A streaming reader, such as Android's ZipInputStream,
 * refuses a stored entry that leaves them to a descriptor after the file.
 */

export interface ZipEntry {
  name: string;
  sizeBytes: number;
  /** When the file was made, in epoch seconds. */
  madeAt: number;
  /** The same moment on the office's clock, as `dosTime` gives it. Windows reads only this one. */
  dosTime: number;
}

/** A field with this value says that the true one is in a ZIP64 record. */
const MAX_32 = 0xffff_ffff;
const MAX_16 = 0xffff;

const UTF8_NAMES = 1 << 11;
const STORED = 0;
const VERSION = { plain: 20, zip64: 45 };
/** For an archive made on DOS, `unzip` recodes names in spite of the UTF-8 flag. */
const MADE_ON_UNIX = (3 << 8) | VERSION.zip64;
const REGULAR_FILE = 0o100644 * 2 ** 16;

/** A little-endian number of so many bytes, or text in UTF-8. */
type Field = [bytes: 1 | 2 | 4 | 8, value: number] | string;

const lengthOf = (fields: Field[]): number =>
  fields.reduce(
    (total, field) => total + (typeof field === 'string' ? Buffer.byteLength(field) : field[0]),
    0,
  );

function encode(fields: Field[]): Buffer {
  const record = Buffer.allocUnsafe(lengthOf(fields));
  let at = 0;
  for (const field of fields) {
    if (typeof field === 'string') at += record.write(field, at);
    else if (field[0] === 8) at = record.writeBigUInt64LE(BigInt(field[1]), at);
    else at = record.writeUIntLE(field[1], at, field[0]);
  }
  return record;
}

/** Returns the function that puts an instant into MS-DOS form: a zone's wall clock, to 2 s. */
export function dosTimeIn(timeZone: string): (instant: number) => number {
  const clock = new Intl.DateTimeFormat('en-GB', {
    dateStyle: 'short',
    timeStyle: 'medium',
    timeZone,
  });
  return (instant) => {
    const [day, month, year, hour, minute, second] = clock.format(instant).split(/\D+/).map(Number);
    const date = ((year! - 1980) << 9) | (month! << 5) | day!;
    return date * 2 ** 16 + ((hour! << 11) | (minute! << 5) | (second! >> 1));
  };
}

function extraFields({ madeAt }: ZipEntry, zip64: number[]): Field[] {
  const hasModificationTime = 1;
  const timestamp: Field[] = [
    [2, 0x5455],
    [2, 5],
    [1, hasModificationTime],
    [4, madeAt],
  ];
  if (zip64.length === 0) return timestamp;
  return [[2, 1], [2, 8 * zip64.length], ...zip64.map((value): Field => [8, value]), ...timestamp];
}

/** What a header and a directory record have in common. */
function description(entry: ZipEntry, crc32: number, isZip64: boolean, extra: Field[]): Field[] {
  const size = isZip64 ? MAX_32 : entry.sizeBytes;
  return [
    [2, isZip64 ? VERSION.zip64 : VERSION.plain],
    [2, UTF8_NAMES],
    [2, STORED],
    [4, entry.dosTime],
    [4, crc32],
    [4, size],
    [4, size],
    [2, Buffer.byteLength(entry.name)],
    [2, lengthOf(extra)],
  ];
}

function headerFields(entry: ZipEntry, crc32: number): Field[] {
  const { name, sizeBytes } = entry;
  const isZip64 = sizeBytes >= MAX_32;
  const extra = extraFields(entry, isZip64 ? [sizeBytes, sizeBytes] : []);
  return [[4, 0x04034b50], ...description(entry, crc32, isZip64, extra), name, ...extra];
}

function directoryFields(entry: ZipEntry, crc32: number, headerAt: number): Field[] {
  const { name, sizeBytes } = entry;
  const isZip64 = sizeBytes >= MAX_32 || headerAt >= MAX_32;
  const extra = extraFields(entry, isZip64 ? [sizeBytes, sizeBytes, headerAt] : []);
  return [
    [4, 0x02014b50],
    [2, MADE_ON_UNIX],
    ...description(entry, crc32, isZip64, extra),
    [2, 0], // The comment's length.
    [2, 0], // The disk.
    [2, 0], // Internal attributes.
    [4, REGULAR_FILE],
    [4, isZip64 ? MAX_32 : headerAt],
    name,
    ...extra,
  ];
}

export const header = (entry: ZipEntry, crc32: number): Buffer =>
  encode(headerFields(entry, crc32));

export const headerBytes = (entry: ZipEntry): number => lengthOf(headerFields(entry, 0));

export const directoryRecord = (entry: ZipEntry, crc32: number, headerAt: number): Buffer =>
  encode(directoryFields(entry, crc32, headerAt));

export const directoryRecordBytes = (entry: ZipEntry, headerAt: number): number =>
  lengthOf(directoryFields(entry, 0, headerAt));

/** The end of the archive, for a directory of `count` records from `start` up to `end`. */
export function trailer(count: number, start: number, end: number): Buffer {
  const zip64: Field[] = [
    [4, 0x06064b50],
    [8, 44], // The length of the rest of this record.
    [2, MADE_ON_UNIX],
    [2, VERSION.zip64],
    [8, 0], // This disk, and the directory's.
    [8, count],
    [8, count],
    [8, end - start],
    [8, start],
    // The locator of the record above: its disk, its offset and the number of disks.
    [4, 0x07064b50],
    [4, 0],
    [8, end],
    [4, 1],
  ];
  return encode([
    ...(count >= MAX_16 || end >= MAX_32 ? zip64 : []),
    [4, 0x06054b50],
    [4, 0], // This disk, and the directory's.
    [2, Math.min(count, MAX_16)],
    [2, Math.min(count, MAX_16)],
    [4, Math.min(end - start, MAX_32)],
    [4, Math.min(start, MAX_32)],
    [2, 0], // The comment's length.
  ]);
}
