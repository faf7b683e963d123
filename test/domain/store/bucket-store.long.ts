import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import { inspect } from 'node:util';
import t, { type Test } from 'tap';
import type { BlobStore } from '../../../services/domain/store/blob-store.ts';
import { createBucketBlobs } from '../../../services/domain/store/bucket/bucket-blobs.ts';
import { createFileBlobs } from '../../../services/domain/store/disk/file-blobs.ts';
import { CHUNK_BYTES } from '../../../services/domain/store/document-store.ts';
import { createDocumentStore } from '../../../services/domain/store/encryption/encrypted-store.ts';
import { openBlobs } from '../../../services/domain/store/open-blobs.ts';
import { moveBlobs } from '../../../services/domain/store/upkeep/move-blobs.ts';
import { checkBucket } from '../../../services/keeper/check-outside/check-bucket.ts';
import { heldBy, temporaryDir } from '../../support/lifetime.ts';
import { startSeaweed } from '../../support/seaweed.ts';
import { DOCUMENT_KEY, inPieces, readRange, sampleBytes } from './bytes.ts';
import { testStoreContract } from './contract.ts';

const { s3, newStore } = await startSeaweed(t);
t.setTimeout(1_200_000);
const storeOn = (blobs: BlobStore) => createDocumentStore({ blobs, documentKey: DOCUMENT_KEY });
const idsIn = async (blobs: BlobStore) => (await Array.fromAsync(blobs.list())).map(({ id }) => id);
const patient = (t: Test) => t.setTimeout(300_000);
t.beforeEach(patient);

/** A store behind a proxy that notes each request, and answers it itself if `meddle` says so. */
async function watchedStore(t: Test, deadlines?) {
  const settings = newStore();
  const watch = {
    requests: [] as string[],
    answers: [] as ServerResponse[],
    meddle: (() => false) as (asked: IncomingMessage, answer: ServerResponse) => unknown,
  };
  const proxy = createServer((asked, answer) => {
    const { method, headers, url } = asked;
    watch.requests.push(method!);
    watch.answers.push(answer);
    if (watch.meddle(asked, answer)) return;
    const onward = request(settings.endpoint + url, { method, headers }, (got) => {
      got.on('error', () => {}).pipe(answer.writeHead(got.statusCode!, got.headers));
    });
    answer.on('close', () => onward.destroy());
    asked.pipe(onward.on('error', () => answer.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => proxy.close().closeAllConnections());
  const endpoint = `http://127.0.0.1:${proxy.address().port}`;
  const blobs = createBucketBlobs({ ...settings, endpoint }, deadlines);
  return { watch, blobs, store: storeOn(blobs) };
}

// Its 200 readers at once may wait long for a server on a loaded machine.
testStoreContract(t, () => createBucketBlobs(newStore(), { answerMs: 240_000, writeMs: 240_000 }));

t.test('a long download costs two requests, and one more for a cut', async (t) => {
  const { store, watch } = await watchedStore(t);
  const bytes = sampleBytes(600 * CHUNK_BYTES);
  const document = await store.write(randomUUID(), inPieces(bytes));
  for (const cutAt of [-1, 10 * CHUNK_BYTES]) {
    watch.requests.length = 0;
    const reader = await store.open(document);
    const blocks: Buffer[] = [];
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      if (at === cutAt) watch.answers.at(-1)!.destroy();
      blocks.push(...(await reader.read(at, at + CHUNK_BYTES)));
    }
    await reader.close();
    t.ok(Buffer.concat(blocks).equals(bytes));
    t.equal(watch.requests.length, cutAt < 0 ? 2 : 3);
  }
});

t.test('a large write holds little memory', async (t) => {
  const store = storeOn(createBucketBlobs(newStore()));
  const piece = sampleBytes(1 << 20);
  const before = process.memoryUsage().arrayBuffers;
  let addedBytes = 0;
  async function* body() {
    for (let sent = 0; sent < 128; sent++) {
      addedBytes = Math.max(addedBytes, process.memoryUsage().arrayBuffers - before);
      yield piece;
    }
  }
  t.equal((await store.write(randomUUID(), body())).sizeBytes, 128 << 20);
  t.ok(addedBytes < 16_000_000, `${addedBytes} bytes added`);
});

t.test('a part that is refused fails the write and leaves no upload', async (t) => {
  const { store, blobs, watch } = await watchedStore(t);
  watch.meddle = ({ url }, answer) => url!.includes('partNumber=2') && answer.writeHead(507).end();
  const writing = store.write(randomUUID(), inPieces(sampleBytes(11_000_000)));
  await t.rejects(writing, { name: 'StoreFullError' });
  t.same([await idsIn(blobs), await blobs.removeAbandonedWrites(0)], [[], 0]);
});

t.test('a silent bucket meets a deadline, and is not taken for damage', async (t) => {
  const { store, watch } = await watchedStore(t, { answerMs: 300, writeMs: 60_000 });
  const document = await store.write(randomUUID(), inPieces(sampleBytes(100)));
  const late = { name: 'BucketError', code: 'DeadlineError' };
  watch.meddle = () => true;
  await t.rejects(readRange(store, document), late, 'before the answer');
  watch.meddle = (_, answer) => answer.writeHead(206, { 'content-length': 124 }).write('T') || true;
  await t.rejects(readRange(store, document), late, 'within the body');
});

t.test('wrong settings are named, and no error shows a key', async (t) => {
  const settings = newStore();
  await checkBucket(settings);
  t.same(await idsIn(createBucketBlobs(settings)), [], 'the check leaves nothing');
  const wrongs = {
    SignatureDoesNotMatch: { secretAccessKey: `${settings.secretAccessKey}x` },
    InvalidAccessKeyId: { accessKeyId: `${settings.accessKeyId}x` },
    NoSuchBucket: { name: 'misspelt' },
  };
  for (const [code, change] of Object.entries(wrongs)) {
    const error = await checkBucket({ ...settings, ...change }).catch((error) => error);
    t.match(error, { name: 'BucketError', code });
    const shown = inspect(error, { showHidden: true, depth: null });
    t.notOk(shown.includes(settings.accessKeyId) || shown.includes(settings.secretAccessKey));
  }
});

t.test("others' objects and uploads are left alone", async (t) => {
  const settings = newStore();
  const other = { Bucket: settings.name, Key: `${settings.prefix}notes.txt` };
  await s3.putObject({ ...other, Body: 'notes' });
  await s3.createMultipartUpload(other);
  const blobs = createBucketBlobs(settings);
  t.same([await idsIn(blobs), await blobs.removeAbandonedWrites(0)], [[], 0]);
  await t.rejects(blobs.remove('notes.txt'), /must be a UUID/);
});

t.test('a move keeps every document readable, stops at a bad copy, and goes on', async (t) => {
  const [documentsDir, settings] = [await temporaryDir(heldBy(t)), newStore()];
  const [folder, bucket] = [createFileBlobs(documentsDir), createBucketBlobs(settings)];
  const both = await openBlobs({ documentsDir, bucket: settings });
  // The second is stored as exactly one block.
  const sizes = [6_000_000, 2 ** 20 - 8 - 16 * 16, ...Array(10).fill(5_000)];
  const contents = sizes.map((size, seed) => sampleBytes(size, seed));
  const documents = await Promise.all(
    contents.map((bytes) => storeOn(folder).write(randomUUID(), inPieces(bytes))),
  );
  let [moving, reads, wrong] = [true, 0, 0];
  const reading = (async () => {
    for (; moving || reads < documents.length; reads++) {
      const n = reads % documents.length;
      if (!contents[n].equals(await readRange(storeOn(both), documents[n]))) wrong++;
    }
  })();

  const unlucky = documents[5].id;
  const spoiling: BlobStore = {
    ...bucket,
    async put(id, body) {
      await bucket.put(id, body);
      if (id === unlucky) await bucket.put(id, ReadableStream.from([[Buffer.alloc(5_024)]]));
    },
  };
  await t.rejects(moveBlobs(folder, spoiling), { message: `${unlucky} did not read back` });
  const left = await idsIn(folder);
  t.ok(left.includes(unlucky));
  t.equal((await idsIn(both)).length, documents.length, 'each is listed once');
  t.equal(await moveBlobs(folder, bucket), left.length);
  moving = false;
  await reading;
  t.same([wrong, await idsIn(folder)], [0, []]);
  for (const [n, document] of documents.entries()) {
    t.ok(contents[n].equals(await readRange(storeOn(bucket), document)));
  }
});
