import { randomUUID } from 'node:crypto';
import { mkdtempSync, readdirSync } from 'node:fs';
import { rm, stat, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import t, { type Test } from 'tap';
import { createFileBlobs } from '../../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../../services/domain/store/encryption/encrypted-store.ts';
import { waitFor } from '../../support/wait.ts';
import { DOCUMENT_KEY, inPieces, pausedBody, readRange, sampleBytes } from './bytes.ts';
import { testStoreContract } from './contract.ts';

const HOUR_MS = 3_600_000;
const script = (name: string) => join(import.meta.dirname, name);

function setUp(t: Test) {
  const dir = mkdtempSync(join(tmpdir(), 'talon-store-'));
  t.teardown(() => rm(dir, { recursive: true }));
  const blobs = createFileBlobs(dir);
  const store = createDocumentStore({ blobs, documentKey: DOCUMENT_KEY });
  return { dir, blobs, store, pathOf: (id: string) => join(dir, id.slice(0, 2), id) };
}

t.setTimeout(180_000);

testStoreContract(t, (t) => setUp(t).blobs);

t.test('files and folders are private, and an id cannot name another path', async (t) => {
  const { dir, store, pathOf } = setUp(t);
  const { id } = await store.write(randomUUID(), inPieces(sampleBytes(10)));
  t.equal((await stat(pathOf(id))).mode & 0o777, 0o600);
  t.equal((await stat(join(dir, id.slice(0, 2)))).mode & 0o777, 0o700);
  for (const odd of ['', `../${id}`, `${id}/..`, `${id}\n`]) {
    await t.rejects(store.write(odd, inPieces(sampleBytes(10))), /must be a UUID/);
    await t.rejects(store.remove(odd), /must be a UUID/);
  }
});

t.test('two stores write to one folder at once', async (t) => {
  const { dir, store } = setUp(t);
  const other = createDocumentStore({ blobs: createFileBlobs(dir), documentKey: DOCUMENT_KEY });
  const documents = await Promise.all(
    Array.from({ length: 20 }, (_, n) =>
      (n % 2 ? store : other).write(`ab${randomUUID().slice(2)}`, inPieces(sampleBytes(99, n))),
    ),
  );
  for (const [n, document] of documents.entries()) {
    t.same(await readRange(store, document), sampleBytes(99, n));
  }
});

t.test('a write keeps its file fresh while its sender is silent', async (t) => {
  const { dir, blobs, store } = setUp(t);
  const { body, paused, resume } = pausedBody(sampleBytes(3_000_000));
  const writing = store.write(randomUUID(), body);
  await paused;
  const path = join(dir, await waitFor(() => readdirSync(dir)[0], 'the unfinished file'));
  // Twice, since the first time may be the last of its bytes arriving.
  for (let round = 0; round < 2; round++) {
    await utimes(path, 0, 0);
    await waitFor(async () => (await stat(path)).mtimeMs > 0, 'a touch');
  }
  t.equal(await blobs.removeAbandonedWrites(HOUR_MS), 0);
  resume();
  await t.resolves(writing);
});

t.test('the clean-up tells ages, and touches only its own stale files', async (t) => {
  const { dir, blobs, store, pathOf } = setUp(t);
  const { id } = await store.write(randomUUID(), inPieces(sampleBytes(10)));
  const [stale, fresh] = [`${randomUUID()}.tmp`, `${randomUUID()}.tmp`];
  for (const name of [stale, fresh, 'notes.tmp']) await writeFile(join(dir, name), '');
  await writeFile(`${pathOf(id)}.bak`, '');
  const then = new Date(Date.now() - 2.5 * HOUR_MS);
  for (const path of [join(dir, stale), join(dir, 'notes.tmp'), pathOf(id)]) {
    await utimes(path, then, then);
  }
  t.equal(await blobs.removeAbandonedWrites(HOUR_MS), 1);
  t.same(readdirSync(dir).sort(), [id.slice(0, 2), fresh, 'notes.tmp'].sort());
  const listed = await Array.fromAsync(blobs.list());
  t.same(
    listed.map(({ id, ageMs }) => [id, Math.floor(ageMs / HOUR_MS)]),
    [[id, 2]],
  );
});

t.test('a reader closed during its reads finishes them and then lets the file go', async (t) => {
  const { store } = setUp(t);
  const bytes = sampleBytes(100_000);
  const document = await store.write(randomUUID(), inPieces(bytes));
  const openFiles = () => readdirSync('/dev/fd').length;
  const before = openFiles();
  const reader = await store.open(document);
  const reads = Array.from({ length: 30 }, () => reader.read(0, bytes.length));
  await reader.close();
  t.ok((await Promise.all(reads)).every((buffers) => Buffer.concat(buffers).equals(bytes)));
  await t.rejects(reader.read(0, 1), /closed/);
  t.equal(openFiles(), before);
});

t.test('a full disk is named, leaves nothing, and takes the next file that fits', async (t) => {
  const { dir } = setUp(t);
  const mountAndRun = 'mount -t tmpfs -o size=4m tmpfs "$2" && exec "$0" "$1" "$2"';
  const command = ['sh', '-c', mountAndRun, process.execPath, script('on-small-disk.ts'), dir];
  const { stdout } = await execa('unshare', ['--map-root-user', '--mount', ...command]);
  t.same(JSON.parse(stdout), {
    errors: ['StoreFullError', 'StoreFullError'],
    left: [],
    freeBytes: 4 * 1024 * 1024,
    recovered: true,
  });
});

t.test('a large document goes in and out in little memory', async (t) => {
  const { dir } = setUp(t);
  const { stdout } = await execa(process.execPath, [script('large-document.ts'), dir, '256']);
  const { readBytes, addedBytes } = JSON.parse(stdout);
  t.equal(readBytes, 256 * 1024 * 1024);
  t.ok(addedBytes < 32_000_000, `${addedBytes} bytes added`);
});
