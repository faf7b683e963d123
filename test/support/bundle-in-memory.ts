import { crc32 } from 'node:zlib';
import { openBundle } from '../../services/domain/links/bundles/bundle-reader.ts';
import { layOut } from '../../services/domain/links/bundles/zip-layout.ts';
import { dosTimeIn } from '../../services/domain/links/bundles/zip-records.ts';

interface File {
  name: string;
  /** Without bytes, the file is `sizeBytes` zeros and has no true CRC. */
  bytes?: Buffer;
  sizeBytes?: number;
  createdAt?: string;
}

/** Talon's own archive of these files, with no store behind it. */
export function bundleOf(files: File[], timeZone = 'UTC') {
  const dosTime = dosTimeIn(timeZone);
  const { entries, sizeBytes } = layOut(
    files.map(({ name, bytes, sizeBytes = bytes.length, createdAt = '2027-01-02' }, index) => ({
      id: String(index),
      name,
      sizeBytes,
      madeAt: Math.floor(Date.parse(createdAt) / 1_000),
      dosTime: dosTime(Date.parse(createdAt)),
      crc32: bytes ? crc32(bytes) : 0,
      wrappedKey: '',
    })),
  );
  const store: any = {
    open: async ({ id }) => ({
      read: async (start, end) => [
        files[id].bytes?.subarray(start, end) ?? Buffer.alloc(end - start),
      ],
      close: async () => {},
    }),
  };
  const reader = openBundle(entries, { store, checksums: () => Promise.reject(new Error()) });
  const read = async (start: number, end: number) => Buffer.concat(await reader.read(start, end));
  return { entries, sizeBytes, read };
}
