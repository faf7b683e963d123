// Run as a process of its own, with a folder and a size in MiB: prints the memory it took.
import { randomUUID } from 'node:crypto';
import { createFileBlobs } from '../../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../../services/domain/store/encryption/encrypted-store.ts';
import { releaseAsConsumed, releaseBuffers } from '../../../services/platform/release-buffers.ts';
import { DOCUMENT_KEY } from './bytes.ts';

const MIB = 1024 * 1024;
const [dir, mebibytes] = process.argv.slice(2);
const store = createDocumentStore({ blobs: createFileBlobs(dir), documentKey: DOCUMENT_KEY });

const before = process.memoryUsage.rss();
let peak = before;
const sample = () => (peak = Math.max(peak, process.memoryUsage.rss()));

async function* body() {
  for (let piece = 0; piece < Number(mebibytes) * 16; piece += 1) {
    yield Buffer.alloc(MIB / 16, piece);
    if (piece % 16 === 0) sample();
  }
}

const document = await store.write(randomUUID(), releaseAsConsumed(body()));
const reader = await store.open(document);
let readBytes = 0;
while (readBytes < document.sizeBytes) {
  const buffers = await reader.read(readBytes, readBytes + MIB);
  readBytes += buffers.reduce((sum, buffer) => sum + buffer.length, 0);
  sample();
  releaseBuffers(buffers);
}
await reader.close();
console.log(JSON.stringify({ readBytes, addedBytes: peak - before }));
