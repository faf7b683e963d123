import { randomBytes, randomUUID } from 'node:crypto';
import { readdir, readFile, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import t, { type Test } from 'tap';
import { CHUNK_BYTES } from '../../services/domain/store/document-store.ts';
import { chunkOffset } from '../../services/domain/store/encryption/chunk-format.ts';
import { createKeyWrapper } from '../../services/domain/store/encryption/key-wrapper.ts';
import { sweepUploads } from '../../services/domain/uploads/sweep-uploads.ts';
import { bodyOfUpload } from '../../services/domain/uploads/take-upload.ts';
import { openUploads, type Uploads } from '../../services/domain/uploads/uploads.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startDatabase } from '../support/postgres.ts';
import { sha256 } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';

const { owner: database } = await startDatabase(t);
const keys = createKeyWrapper(randomBytes(32));
const policy = { maxSize: Infinity, keepFree: 1 };
const SIZE_BYTES = 20 * CHUNK_BYTES;
const KEPT_CHUNKS = 3;
const KEPT_BYTES = KEPT_CHUNKS * CHUNK_BYTES + 1_000;

/** An upload that has received `KEPT_BYTES`, and two different ways to go on. */
async function begin(t: Test, keptBytes = KEPT_BYTES) {
  const dir = await temporaryDir(heldBy(t));
  const newProcess = () => openUploads({ database, table: 'uploads', dir, keys }, { hashes: true });
  const [uploads, id] = [newProcess(), randomUUID()];
  const find = () => uploads.find('sender', id);
  const send = async (by: Uploads, pieces: AsyncIterable<Buffer>, freeBytes = async () => 1e12) =>
    by.append(await find(), pieces, { limits: { policy, freeBytes } });
  const paths = async () =>
    (await readdir(dir, { recursive: true, withFileTypes: true }))
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
  const onDisk = async () => readFile((await paths())[0]);
  const first = randomBytes(SIZE_BYTES);
  const second = Buffer.concat([first.subarray(0, keptBytes), randomBytes(SIZE_BYTES - keptBytes)]);
  const upload = { id, owner: 'sender', clientId: null, metadata: {}, sizeBytes: SIZE_BYTES };
  await uploads.create(database, upload);
  await send(uploads, piecesOf(first.subarray(0, keptBytes)));

  /** Resumes with the second bytes. `seen` is the file as a thief may have copied it before. */
  async function finish(by: Uploads, seen?: Buffer, freeBytes?: () => Promise<number>) {
    const whole = await send(by, piecesOf(second.subarray(keptBytes)), freeBytes);
    const read = [];
    for await (const piece of bodyOfUpload(by, whole).chunks) read.push(Buffer.from(piece));
    t.equal(sha256(Buffer.concat(read)), sha256(second));
    t.equal(whole.sha256?.toString('hex'), sha256(second));
    t.equal((await paths()).length, 1, 'one file is left');
    if (!seen) return;
    const index = KEPT_CHUNKS + 1;
    const keystream = (file: Buffer, plain: Buffer) =>
      Buffer.from(file.subarray(chunkOffset(index), chunkOffset(index) + 32))
        .map((byte, at) => byte ^ plain[index * CHUNK_BYTES + at])
        .join();
    t.ok(seen.length >= chunkOffset(index + 1));
    t.not(keystream(await onDisk(), second), keystream(seen, first), 'no nonce serves twice');
  }

  const more = first.subarray(keptBytes, -1);
  return { id, uploads, newProcess, find, send, paths, onDisk, more, finish };
}

async function* piecesOf(bytes: Buffer, then?: () => Promise<unknown>) {
  yield bytes;
  await then?.();
}

for (const isPowerCut of [false, true]) {
  const stop = isPowerCut ? 'a power cut that shortens the file' : 'a crash';
  await t.test(`an upload goes on under a new key after ${stop}`, async (t) => {
    const { uploads, newProcess, send, paths, onDisk, more, finish } = await begin(t);
    const silence = Promise.withResolvers<void>();
    // The writer stops short of its checkpoint, as a dead one does.
    const stopped = send(
      uploads,
      piecesOf(more, () => silence.promise),
    );
    await waitFor(async () => (await onDisk()).length === chunkOffset(16), 'the chunks');
    const seen = await onDisk();
    if (isPowerCut) await truncate((await paths())[0], chunkOffset(KEPT_CHUNKS));
    await finish(newProcess(), seen);
    silence.resolve();
    await t.rejects(stopped, { name: 'UploadGoneError' }, 'a writer that wakes changes nothing');
  });
}

await t.test('an upload goes on under a new key after a checkpoint that failed', async (t) => {
  const { id, uploads, send, onDisk, more, finish } = await begin(t);
  await database.query(sql.unsafe`
    alter table uploads add constraint fails check (id <> ${sql.literalValue(id)}) not valid
  `);
  await t.rejects(send(uploads, piecesOf(more)));
  await database.query(sql.unsafe`alter table uploads drop constraint fails`);
  await finish(uploads, await onDisk());
});

await t.test('an upload goes on under a new key after its row is turned back', async (t) => {
  const { id, uploads, find, send, paths, onDisk, more, finish } = await begin(t);
  const [{ tail }, file] = [await find(), await onDisk()];
  await send(uploads, piecesOf(more));
  const seen = await onDisk();
  await database.query(sql.unsafe`
    update uploads set received_bytes = ${KEPT_BYTES}, tail = ${sql.binary(tail)} where id = ${id}
  `);
  await writeFile((await paths())[0], file);
  await finish(uploads, seen);
});

await t.test('an upload outlives a restart at any offset', async (t) => {
  for (const keptBytes of [0, 1, CHUNK_BYTES, CHUNK_BYTES + 1, 2 * CHUNK_BYTES, SIZE_BYTES - 1]) {
    const { newProcess, finish } = await begin(t, keptBytes);
    await finish(newProcess());
  }
});

await t.test('a cut connection costs no copy', async (t) => {
  const { uploads, send, paths, more } = await begin(t);
  const before = await paths();
  const cut = piecesOf(more, () => Promise.reject(new Error('cut')));
  await t.rejects(send(uploads, cut), /cut/);
  t.match(await send(uploads, piecesOf(Buffer.from('.'))), { isWhole: true });
  t.same(await paths(), before);
});

await t.test('a copy keeps to the disk’s reserve, and is safe from the sweep', async (t) => {
  const { uploads, newProcess, send, paths, more, finish } = await begin(t);
  const [restarted, before] = [newProcess(), await paths()];
  await t.rejects(
    send(restarted, piecesOf(more), async () => 0),
    { refusal: 'no-room' },
  );
  t.same(await paths(), before);
  await finish(restarted, undefined, () => sweepUploads(uploads).then(() => 1e12));
});

await t.test('a writer with an outdated row does not end the upload', async (t) => {
  const { uploads, newProcess, find, more, finish } = await begin(t);
  const outdated = await find();
  await finish(newProcess());
  const terms = { limits: { policy, freeBytes: async () => 1e12 } };
  await t.rejects(uploads.append(outdated, piecesOf(more), terms), { name: 'UploadGoneError' });
  t.match(await find(), { isWhole: true });
});
