/**
 * The records of a ZIP archive whose entries are stored uncompressed (PKWARE's APPNOTE 6.3):
 *
 *     header 1, file 1, header 2, file 2, …, directory record 1, 2, …, trailer
 *
 * Each header has its file's CRC and size. A streaming reader, such as Android's ZipInputStream,
 * refuses a stored entry that leaves them to a descriptor after the file.
 */
import { RecordWriter } from './record-writer.ts';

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

/** The lengths of records without their names and extra fields. */
const FIXED_BYTES = { header: 30, directoryRecord: 46, trailer: 22, zip64Trailer: 76 };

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

/** The time, and a ZIP64 field if it has any values. */
const extraBytes = (zip64: number[]): number => 9 + (zip64.length > 0 ? 4 + 8 * zip64.length : 0);

const varyingBytes = ({ name }: ZipEntry, zip64: number[]): number =>
  Buffer.byteLength(name) + extraBytes(zip64);

/** What a header and a directory record have in common. */
function describe(record: RecordWriter, entry: ZipEntry, crc32: number, zip64: number[]): void {
  const isZip64 = zip64.length > 0;
  const size = isZip64 ? MAX_32 : entry.sizeBytes;
  record.u16(isZip64 ? VERSION.zip64 : VERSION.plain);
  record.u16(UTF8_NAMES).u16(STORED).u32(entry.dosTime).u32(crc32).u32(size).u32(size);
  record.u16(Buffer.byteLength(entry.name)).u16(extraBytes(zip64));
}

function endWithName(record: RecordWriter, { name, madeAt }: ZipEntry, zip64: number[]): Buffer {
  record.text(name);
  if (zip64.length > 0) record.u16(1).u16(8 * zip64.length);
  for (const value of zip64) record.u64(value);
  const hasModificationTime = 1;
  return record.u16(0x5455).u16(5).u8(hasModificationTime).u32(madeAt).end();
}

const zip64OfHeader = ({ sizeBytes }: ZipEntry): number[] =>
  sizeBytes >= MAX_32 ? [sizeBytes, sizeBytes] : [];

const zip64OfDirectory = ({ sizeBytes }: ZipEntry, headerAt: number): number[] =>
  sizeBytes >= MAX_32 || headerAt >= MAX_32 ? [sizeBytes, sizeBytes, headerAt] : [];

export const headerBytes = (entry: ZipEntry): number =>
  FIXED_BYTES.header + varyingBytes(entry, zip64OfHeader(entry));

export function header(entry: ZipEntry, crc32: number): Buffer {
  const zip64 = zip64OfHeader(entry);
  const record = new RecordWriter(headerBytes(entry)).u32(0x04034b50);
  describe(record, entry, crc32, zip64);
  return endWithName(record, entry, zip64);
}

export const directoryRecordBytes = (entry: ZipEntry, headerAt: number): number =>
  FIXED_BYTES.directoryRecord + varyingBytes(entry, zip64OfDirectory(entry, headerAt));

export function directoryRecord(entry: ZipEntry, crc32: number, headerAt: number): Buffer {
  const zip64 = zip64OfDirectory(entry, headerAt);
  const record = new RecordWriter(directoryRecordBytes(entry, headerAt));
  record.u32(0x02014b50).u16(MADE_ON_UNIX);
  describe(record, entry, crc32, zip64);
  // The comment's length, the disk and the internal attributes.
  record.u16(0).u16(0).u16(0);
  record.u32(REGULAR_FILE).u32(zip64.length > 0 ? MAX_32 : headerAt);
  return endWithName(record, entry, zip64);
}

/** The end of the archive, for a directory of `count` records from `start` up to `end`. */
export function trailer(count: number, start: number, end: number): Buffer {
  const isZip64 = count >= MAX_16 || end >= MAX_32;
  const record = new RecordWriter(FIXED_BYTES.trailer + (isZip64 ? FIXED_BYTES.zip64Trailer : 0));
  if (isZip64) {
    record.u32(0x06064b50).u64(44); // The length of the rest of this record.
    record.u16(MADE_ON_UNIX).u16(VERSION.zip64);
    record.u32(0).u32(0); // This disk, and the directory's.
    record.u64(count).u64(count);
    record.u64(end - start).u64(start);
    // The locator of the record above: its disk, its offset and the number of disks.
    record.u32(0x07064b50).u32(0).u64(end).u32(1);
  }
  record.u32(0x06054b50).u16(0).u16(0); // This disk, and the directory's.
  record.u16(Math.min(count, MAX_16)).u16(Math.min(count, MAX_16));
  record.u32(Math.min(end - start, MAX_32)).u32(Math.min(start, MAX_32));
  return record.u16(0).end(); // The comment's length.
}
