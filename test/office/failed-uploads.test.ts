import { randomBytes, randomUUID } from 'node:crypto';
import { mkdir, utimes, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { sql } from 'slonik';
import t from 'tap';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { createApiKey } from '../../services/domain/access/api-keys.ts';
import { HOST, permitFor } from '../../services/domain/access/principal.ts';
import { resume } from '../../services/domain/backups/pause.ts';
import { addClient } from '../../services/domain/directory/edit-clients.ts';
import { addDocument } from '../../services/domain/documents/add-document.ts';
import { createFileBlobs } from '../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../services/domain/store/encryption/encrypted-store.ts';
import { sweepStore } from '../../services/domain/store/upkeep/sweep-store.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startDatabase } from '../support/postgres.ts';
import { TEST_OFFICE } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { storedFiles } from './stored-files.ts';

const { owner, connectAs, urlAs } = await startDatabase(t);
const database = await connectAs('talon_office');
const documentKey = randomBytes(32);
const client = await addClient(database, permitFor(HOST, 'add-clients'), {
  code: 'example',
  name: 'Example',
});
const countOf = (table: string) =>
  owner.oneFirst(sql.unsafe`select count(*) from ${sql.identifier([table])}`);

async function openStore(t) {
  const dir = await temporaryDir(heldBy(t));
  const blobs = createFileBlobs(dir);
  const store = createDocumentStore({ blobs, documentKey });
  const limits = { policy: { maxSize: 1e6, keepFree: 0 }, freeBytes: blobs.freeBytes };
  const bytes = () => Readable.from([Buffer.from('an act')]);
  return {
    dir,
    blobs,
    add: (through = database) => {
      const body = { chunks: bytes(), declaredBytes: 6 };
      return addDocument({ database: through, store, limits }, permitFor(HOST, 'send'), {
        client,
        name: randomUUID(),
        body,
      });
    },
    strand: async () => (await store.write(randomUUID(), bytes())).id,
    async age() {
      for await (const { id } of blobs.list()) await utimes(join(dir, id.slice(0, 2), id), 1, 1);
    },
  };
}

await t.test('a commit that surely failed leaves no file, row or event', async (t) => {
  const { dir, add } = await openStore(t);
  const events = await countOf('events');
  await owner.query(sql.unsafe`revoke insert on notices from talon_office`);
  await t.rejects(add());
  await owner.query(sql.unsafe`grant insert on notices to talon_office`);
  await t.rejects(add({ transaction: () => Promise.reject(new Error('no connection')) }));
  t.same(await storedFiles(dir), []);
  t.same([await countOf('documents'), await countOf('events')], [0, events]);
});

await t.test('a commit whose answer is lost keeps its file', async (t) => {
  const { dir, add } = await openStore(t);
  const dying = {
    transaction: (routine) =>
      database.connect(async (connection) => {
        await connection.transaction(routine);
        await connection.query(sql.unsafe`select pg_terminate_backend(pg_backend_pid())`);
      }),
  };
  await t.rejects(add(dying));
  t.same(await storedFiles(dir), [await owner.oneFirst(sql.unsafe`select id from documents`)]);
});

await t.test('the sweep removes old leftovers, and nothing young or known', async (t) => {
  const { dir, blobs, add, strand, age } = await openStore(t);
  const known = [(await add()).document.id, (await add()).document.id];
  await strand();
  await age();
  const [stale, live] = [`${randomUUID()}.tmp`, `${randomUUID()}.tmp`];
  for (const name of [stale, live]) await writeFile(join(dir, name), 'x');
  await utimes(join(dir, stale), 1, 1);
  const young = await strand();
  t.same(await sweepStore(database, blobs), {
    abandonedWrites: 1,
    removedStrays: 1,
    keptStrays: 0,
  });
  t.same(await storedFiles(dir), [...known, young, live].sort());
});

for (const [what, knownFiles, unknownFiles] of [
  ['an empty or foreign database', 0, 1],
  ['a database that knows half the files', 2, 2],
  ['a database restored from an old backup', 30, 21],
] as const) {
  await t.test(`the sweep removes no file beside ${what}`, async (t) => {
    const { dir, blobs, add, strand, age } = await openStore(t);
    await Promise.all(Array.from({ length: knownFiles }, () => add()));
    await Promise.all(Array.from({ length: unknownFiles }, strand));
    await age();
    t.has(await sweepStore(database, blobs), { removedStrays: 0, keptStrays: unknownFiles });
    t.equal((await storedFiles(dir)).length, knownFiles + unknownFiles);
  });
}

await t.test('after a restore, the sweep waits for the resume and a week more', async (t) => {
  const { blobs, add, strand, age } = await openStore(t);
  await Promise.all([add(), add(), strand()]);
  await age();
  const kept = { removedStrays: 0, keptStrays: 1 };
  await owner.query(sql.unsafe`insert into pause (backup_at) values (now())`);
  t.has(await sweepStore(database, blobs), kept, 'in the pause');
  await resume(database, permitFor(HOST, 'manage-appliance'));
  const resumed = (days: number) =>
    owner.query(sql.unsafe`
      update events set at = now() - ${sql.interval({ days })} where type = 'pause-lifted'
    `);
  await resumed(6);
  t.has(await sweepStore(database, blobs), kept, 'six days after it');
  await resumed(8);
  t.has(await sweepStore(database, blobs), { removedStrays: 1, keptStrays: 0 });
});

/** The real office, with its store on a tmpfs of its own that only it can see. */
async function startOfficeOnSmallDisk(t, diskSize: string, keepFree: string) {
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const [documentsDir, socketPath] = [join(dir, 'documents'), join(dir, 'office.sock')];
  await mkdir(documentsDir);
  const { batches, documents, inbox, invitations, reminders } = loadPolicies(POLICY_SCHEMAS);
  const settings = {
    listen: { path: socketPath },
    monitoring: { host: '127.0.0.1', port: 0 },
    postgres: { url: urlAs('talon_office') },
    documentsDir,
    documentKey: documentKey.toString('hex'),
    publicUrl: 'http://127.0.0.1',
    botUsername: 'example_bot',
    office: TEST_OFFICE,
    uploadsDir: await temporaryDir(held),
    endpointRules: { appliance: { domain: '127.0.0.1', addresses: [] } },
    monitors: { prometheusUrl: 'http://127.0.0.1:1', alertmanagerUrl: 'http://127.0.0.1:1' },
    policies: {
      batches,
      inbox,
      invitations,
      reminders,
      documents: { ...documents, maxSize: '1GB', keepFree },
    },
  };
  const mountAndRun = `mount -t tmpfs -o size=${diskSize} tmpfs "$2" && exec "$0" "$1"`;
  const main = packagePath('services/office/main.ts');
  const office = execa(
    'unshare',
    ['--map-root-user', '--mount', 'sh', '-c', mountAndRun, process.execPath, main, documentsDir],
    { env: { TALON_SETTINGS: JSON.stringify(settings) }, reject: false },
  );
  held.defer(async () => void (office.kill(), await office));

  const { key } = await createApiKey(database, permitFor(HOST, 'manage-access'), {
    name: 'test',
    role: 'sender',
  });
  const upload = (sizeBytes: number, framing = {}) =>
    new Promise<any>((resolve, reject) => {
      const headers = { authorization: `Bearer ${key}`, ...framing };
      const path = '/api/v1/clients/example/documents?name=a';
      request({ socketPath, path, method: 'POST', headers, agent: false })
        .on('response', (response) => resolve(json(response)))
        .on('error', reject)
        .end(Buffer.alloc(sizeBytes));
    });
  await waitFor(() => upload(0), 'the office to start');
  return { upload, files: () => storedFiles(`/proc/${office.pid}/root${documentsDir}`) };
}

const CHUNKED = { 'transfer-encoding': 'chunked' };
const NO_ROOM = { type: 'urn:talon:problem:no-room', status: 507, detail: /Free some space/ };

await t.test('a disk that fills gives 507, keeps nothing, and takes the next file', async (t) => {
  const { upload, files } = await startOfficeOnSmallDisk(t, '2m', '0B');
  t.match(await upload(3_000_000, CHUNKED), NO_ROOM);
  t.same(await files(), []);
  t.same([(await upload(1_500_000)).id], await files());
});

await t.test('an upload that would fit is refused if it takes the reserve', async (t) => {
  const { upload, files } = await startOfficeOnSmallDisk(t, '16m', '12MiB');
  t.match(await upload(4_500_000), NO_ROOM);
  t.match(await upload(14_000_000, CHUNKED), NO_ROOM);
  t.same(await files(), []);
  t.same([(await upload(3_000_000)).id], await files());
});
