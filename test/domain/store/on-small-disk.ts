// Run as a process of its own, with an empty 4 MiB file system as its argument.
import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { createFileBlobs } from '../../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../../services/domain/store/encryption/encrypted-store.ts';
import { DOCUMENT_KEY, inPieces, readRange, sampleBytes } from './bytes.ts';

const dir = process.argv[2];
const blobs = createFileBlobs(dir);
const store = createDocumentStore({ blobs, documentKey: DOCUMENT_KEY });

const errors = [];
// The first overflows in its very last write, which the system cuts short without an error.
for (const size of [4 * 1024 * 1024 - 100, 10_000_000]) {
  const writing = store.write(randomUUID(), inPieces(sampleBytes(size)));
  errors.push(await writing.catch((error) => error.name));
}
const left = await readdir(dir);
const freeBytes = await blobs.freeBytes();
const bytes = sampleBytes(3_000_000);
const document = await store.write(randomUUID(), inPieces(bytes));
const recovered = bytes.equals(await readRange(store, document));
console.log(JSON.stringify({ errors, left, freeBytes, recovered }));
