import { hash, randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import type { Test } from 'tap';
import type { BlobStore } from '../../../services/domain/store/blob-store.ts';
import {
  CHUNK_BYTES,
  DamagedDocumentError,
} from '../../../services/domain/store/document-store.ts';
import { createDocumentStore } from '../../../services/domain/store/encryption/encrypted-store.ts';
import { bytesIfOpens } from '../../../services/domain/store/read-through.ts';
import { releaseBuffers } from '../../../services/platform/release-buffers.ts';
import { DOCUMENT_KEY, inPieces, pausedBody, readRange, sampleBytes } from './bytes.ts';

const SEALED = CHUNK_BYTES + 16;
const chunkAt = (index: number) => 8 + index * SEALED;

/** What a document store promises over any blob store. `createBlobs` gives an empty one. */
export function testStoreContract(
  t: Test,
  createBlobs: (t: Test) => Promise<BlobStore> | BlobStore,
) {
  async function setUp(t: Test) {
    const blobs = await createBlobs(t);
    const store = createDocumentStore({ blobs, documentKey: DOCUMENT_KEY });
    return {
      blobs,
      store,
      add: (bytes: Buffer) => store.write(randomUUID(), inPieces(bytes)),
      ids: async () => (await Array.fromAsync(blobs.list())).map(({ id }) => id).sort(),
      async stored(id: string) {
        const reader = await blobs.open(id);
        return reader.read(0, 1 << 20, (bytes) => Buffer.from(bytes)).finally(() => reader.close());
      },
      async replace(id: string, bytes: Buffer) {
        await blobs.remove(id);
        await blobs.put(id, ReadableStream.from([[Buffer.from(bytes)]]));
      },
    };
  }

  t.test('a document of any size comes back whole, with its size and hash', async (t) => {
    const { store, add } = await setUp(t);
    const edges = [1, 8, 16, 17].flatMap((n) => [-1, 0, 1].map((off) => n * CHUNK_BYTES + off));
    for (const size of [0, 1, ...edges, 35_000_000]) {
      const bytes = sampleBytes(size);
      const document = await add(bytes);
      t.same([document.sizeBytes, document.sha256.toString('hex')], [size, hash('sha256', bytes)]);
      t.ok(bytes.equals(await readRange(store, document)), `${size} bytes`);
    }
  });

  t.test('how the body is cut into pieces makes no difference', async (t) => {
    const { store } = await setUp(t);
    const bytes = sampleBytes(2 * CHUNK_BYTES);
    for (const pieceBytes of [7, CHUNK_BYTES - 1, CHUNK_BYTES, CHUNK_BYTES + 1, 1 << 20]) {
      const document = await store.write(randomUUID(), inPieces(bytes, pieceBytes));
      t.ok(bytes.equals(await readRange(store, document)), `pieces of ${pieceBytes}`);
    }
    const empty = Buffer.alloc(0);
    const document = await store.write(randomUUID(), ReadableStream.from([empty, bytes, empty]));
    t.ok(bytes.equals(await readRange(store, document)), 'empty pieces');
  });

  t.test('any range is read exactly, by many readers at once', async (t) => {
    const { store, add } = await setUp(t);
    const bytes = sampleBytes(20 * CHUNK_BYTES + 5);
    const document = await add(bytes);
    const nearEdge = fc
      .tuple(fc.nat(20), fc.integer({ min: -2, max: 5 }))
      .map(([chunk, off]) => Math.max(0, chunk * CHUNK_BYTES + off));
    const offset = fc.oneof(nearEdge, fc.nat(bytes.length));
    const ranges = await fc.sample(fc.tuple(offset, offset), { seed: 1, numRuns: 200 });
    t.equal(ranges.length, 200);
    const wrong: number[][] = [];
    await Promise.all(
      ranges.map(async (ends) => {
        const [start, end] = ends.sort((a, b) => a - b);
        const read = await readRange(store, document, start, end);
        if (!read.equals(bytes.subarray(start, end))) wrong.push(ends);
      }),
    );
    t.same(wrong, []);
    for (const [start, end] of [
      [-1, 1],
      [2, 1],
      [0, bytes.length + 1],
      [0.5, 1],
      [0, NaN],
    ]) {
      await t.rejects(readRange(store, document, start, end), RangeError);
    }
  });

  t.test("the buffers of a read are the caller's own", async (t) => {
    const { store, add } = await setUp(t);
    const bytes = sampleBytes(200_000);
    const reader = await store.open(await add(bytes));
    const kept = await reader.read(0, 100_000);
    releaseBuffers(await reader.read(0, 200_000));
    await reader.read(CHUNK_BYTES, 200_000);
    await reader.close();
    await reader.close();
    t.ok(Buffer.concat(kept).equals(bytes.subarray(0, 100_000)));
  });

  t.test('stored bytes show nothing of the document and never repeat', async (t) => {
    const { add, stored } = await setUp(t);
    const bytes = Buffer.alloc(3 * CHUNK_BYTES, 'payroll!');
    const [one, other] = [await stored((await add(bytes)).id), await stored((await add(bytes)).id)];
    t.notOk(one.includes('payroll'));
    const opening = one.subarray(chunkAt(0), chunkAt(0) + 16);
    t.equal(one.lastIndexOf(opening), chunkAt(0), 'equal chunks differ');
    t.notOk(other.includes(opening), 'equal documents differ');
  });

  t.test('damage is never served, and a restored file is', async (t) => {
    const { store, add, stored, replace } = await setUp(t);
    const bytes = sampleBytes(4 * CHUNK_BYTES);
    const document = await add(bytes);
    const good = await stored(document.id);
    const part = (from: number, to: number) => good.subarray(chunkAt(from), chunkAt(to));
    const header = good.subarray(0, 8);
    const flipped = (at: number) => Buffer.from(good).fill(good[at] ^ 1, at, at + 1);
    const changed = 'is not what was written';
    const cases: [string, Buffer, string][] = [
      ['a bit of the header', flipped(7), 'has an unknown header'],
      ['a bit of a tag', flipped(chunkAt(1) - 1), changed],
      ['a bit of the last chunk', flipped(chunkAt(3) + 9), changed],
      ['one byte short', good.subarray(0, -1), 'is cut short'],
      ['one chunk short', good.subarray(0, chunkAt(3)), 'is cut short'],
      ['emptied', Buffer.alloc(0), 'is cut short'],
      ['chunks reordered', Buffer.concat([header, part(1, 2), part(0, 1), part(2, 4)]), changed],
      ["another document's file", await stored((await add(bytes)).id), changed],
      ['a bit of the second chunk', flipped(chunkAt(1)), changed],
    ];
    for (const [what, damaged, fault] of cases) {
      await replace(document.id, damaged);
      const message = `The file of document ${document.id} ${fault}. Restore it from a backup.`;
      await t.rejects(readRange(store, document), new DamagedDocumentError(message), what);
    }
    const beyond = await readRange(store, document, 2 * CHUNK_BYTES);
    t.ok(beyond.equals(bytes.subarray(2 * CHUNK_BYTES)), 'a range needs only its own chunks');
    await t.rejects(readRange(store, document, 2 * CHUNK_BYTES - 1), DamagedDocumentError);
    await replace(document.id, good);
    t.ok(bytes.equals(await readRange(store, document)));
  });

  t.test('a key opens only its own row, and only under its own appliance key', async (t) => {
    const { blobs, store, add } = await setUp(t);
    const [document, other] = [await add(sampleBytes(100)), await add(sampleBytes(100))];
    await t.rejects(store.open({ ...document, sizeBytes: 99 }), /does not match its id and size/);
    await t.rejects(store.open({ ...document, id: other.id }), /does not match its id and size/);
    await t.rejects(store.open({ ...document, wrappedKey: Buffer.of(1) }), /unknown format/);
    for (const [at, byte] of document.wrappedKey.entries()) {
      const wrappedKey = Buffer.from(document.wrappedKey).fill(byte ^ 1, at, at + 1);
      await t.rejects(store.open({ ...document, wrappedKey }), DamagedDocumentError);
    }
    const stranger = createDocumentStore({ blobs, documentKey: Buffer.alloc(32, 8) });
    await t.rejects(stranger.open(document), /stored under a different document key/);
  });

  t.test('a removed document is missing, and the others stay', async (t) => {
    const { store, add, ids } = await setUp(t);
    const [gone, kept] = [await add(sampleBytes(10)), await add(sampleBytes(10))];
    await store.remove(gone.id);
    await store.remove(gone.id);
    await store.remove(randomUUID());
    await t.rejects(readRange(store, gone), { name: 'DamagedDocumentError', message: /missing/ });
    t.same(await ids(), [kept.id]);
  });

  t.test('an archive opens a file once, and closes it whether or not it is read', async (t) => {
    const { store, add } = await setUp(t);
    const bytes = sampleBytes(5 * CHUNK_BYTES);
    const document = await add(bytes);
    const calls: string[] = [];
    async function open(wanted: typeof document) {
      const reader = await store.open(wanted);
      calls.push('open');
      return { ...reader, close: () => reader.close().then(() => void calls.push('close')) };
    }
    for (const isRead of [true, false]) {
      await using input = await bytesIfOpens({ open }, document);
      if (isRead) t.ok(Buffer.concat(await Array.fromAsync(input)).equals(bytes));
    }
    t.same(calls, ['open', 'close', 'open', 'close']);
    await store.remove(document.id);
    t.equal(await bytesIfOpens(store, document), undefined);
  });

  t.test('a body that fails leaves nothing, and its error comes through', async (t) => {
    const { blobs, store, ids } = await setUp(t);
    const cut = new Error('cut');
    for (const size of [0, 10, 3_000_000]) {
      async function* body() {
        yield* inPieces(sampleBytes(size));
        throw cut;
      }
      t.equal(await store.write(randomUUID(), body()).catch((error) => error), cut);
    }
    t.same(await ids(), []);
    t.equal(await blobs.removeAbandonedWrites(0), 0);
  });

  t.test('a write under way is unseen, and safe from the clean-up', async (t) => {
    const { blobs, store, ids } = await setUp(t);
    const bytes = sampleBytes(3_000_000);
    const { body, paused, resume } = pausedBody(bytes);
    const writing = store.write(randomUUID(), body);
    await paused;
    t.same(await ids(), []);
    t.equal(await blobs.removeAbandonedWrites(3_600_000), 0);
    resume();
    const document = await writing;
    t.equal(await blobs.removeAbandonedWrites(0), 0, 'a whole blob is never abandoned');
    t.ok(bytes.equals(await readRange(store, document)));
    t.ok((await blobs.freeBytes()) > 0);
  });

  t.test('a write that the clean-up took for crashed is not acknowledged', async (t) => {
    const { blobs, store, ids } = await setUp(t);
    const { body, paused, resume } = pausedBody(sampleBytes(3_000_000));
    const writing = store.write(randomUUID(), body);
    await paused;
    t.equal(await blobs.removeAbandonedWrites(0), 1);
    resume();
    await t.rejects(writing);
    t.same(await ids(), []);
  });
}
