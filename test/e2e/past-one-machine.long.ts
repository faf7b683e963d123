import { Redis } from 'ioredis';
import { sql } from 'slonik';
import t from 'tap';
import { createFileBlobs } from '../../services/domain/store/disk/file-blobs.ts';
import { checkRedis } from '../../services/keeper/check-outside/check-redis.ts';
import { talonWith } from '../cli/run-talon.ts';
import { addDocument, LARGE, metric, addRecipient } from '../support/deliveries.ts';
import { keeperSettingsOf, runInKeeper } from '../support/keeper.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startOutsideServers } from '../support/outside-servers.ts';
import { startSeaweed } from '../support/seaweed.ts';
import { addSending, listing } from '../support/sendings.ts';
import { startStack } from '../support/stack.ts';
import { claimed, download, range, visit } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { contentsOf } from '../support/zip.ts';

const [seaweed, servers] = await Promise.all([startSeaweed(t), startOutsideServers(t)]);
const { postgresUrl, redis, caFile, administrator, redisAdministrator } = servers;
const bucket = seaweed.newStore();
const dir = await temporaryDir(heldBy(t));
t.setTimeout(1_200_000);
t.beforeEach((t) => t.setTimeout(300_000));

// An appliance that has kept everything on its own host until now.
const firstRun = new AsyncDisposableStack();
t.teardown(() => firstRun.disposeAsync());
const earlier = await startStack(
  { teardown: (step) => firstRun.defer(step) },
  { dir, keeper: true },
);
const { code } = await earlier.boundClient();
const onDisk = await addDocument(earlier, code, 2_500_000);
await talonWith({ TALON_URL: earlier.publicUrl, TALON_API_KEY: earlier.apiKey })('backup');
await firstRun.disposeAsync();

const outside = { postgresUrl, redis, bucket, caFile };
const stack = await startStack(t, { dir, issuers: 2, keeper: true, media: true, outside });
t.setTimeout(1_200_000);
const talon = talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey });
const fetched = async ({ id }) => download((await recipient.issue(id)).url);
const filesOnDisk = () => Array.fromAsync(createFileBlobs(stack.documentsDir).list());
const env = { NODE_EXTRA_CA_CERTS: caFile, TALON_API_KEY: stack.apiKey };
const inKeeper = (program: string, changes = {}) =>
  runInKeeper(program, { ...keeperSettingsOf(stack), ...changes }, { env });
const resume = () =>
  waitFor(async () => (await talon('resume', '--yes')).exitCode === 0, 'the office', 90_000);

let recipient, inBucket;

t.test('a restore names the rights it lacks, and then takes the database along', async (t) => {
  t.match(await inKeeper('restore'), { exitCode: 1, stderr: 'grant pg_signal_backend' });
  await administrator.query(sql.unsafe`alter role talon createdb`);
  await administrator.query(sql.unsafe`grant pg_signal_backend to talon`);
  t.match(await inKeeper('restore'), {
    exitCode: 0,
    stderr: /^$/,
    stdout: 'Documents: 1, of which fetched: 0, damaged: 0',
  });
  await resume();
  recipient = await waitFor(() => addRecipient(stack), 'the bot');
});

t.test('neither server runs in the stack, and a new document is not on its disk', async (t) => {
  inBucket = await addDocument(stack, code);
  t.notOk(stack.pids.postgres || stack.pids.redis);
  t.match(await filesOnDisk(), { length: 1, 0: { id: onDisk.id } });
  t.ok(onDisk.bytes.equals(await fetched(onDisk)));
  t.ok(inBucket.bytes.equals(await fetched(inBucket)));
});

t.test('documents that lie in the bucket with no CRC are bundled', async (t) => {
  const { id, key, documents } = await addSending(stack, code, [100, 2_500_000, 70_000]);
  await stack.database.query(
    sql.unsafe`update documents set crc32 = null where sending_id = ${id}`,
  );
  t.same(await contentsOf(await fetched({ id: key })), listing(documents));
});

t.test('a client resumes on the other issuer at no cost when one is killed', async (t) => {
  const { url, document } = await recipient.linked({ size: LARGE, leaseMs: 5_000 });
  const fileUrl = await claimed(url);
  const first = await (await visit(fileUrl)).read(2_000_000);
  const issuers = ['issuer', 'issuer-2'];
  const open = await Promise.all(
    issuers.map(async (name) => metric(await stack.metrics(name), 'talon_open_streams')),
  );
  t.same(open.toSorted(), [0, 1]);
  const killed = issuers[open.indexOf(1)];
  await stack.stop(killed, 'SIGKILL');
  const head = await first.bytes();
  t.ok(first.broken && head.length < LARGE);

  const rest = await waitFor(async () => {
    const reply = await visit(fileUrl, range(head.length));
    return reply.status === 206 ? reply : (reply.drop(), false);
  }, 'a resumed download');
  t.ok(Buffer.concat([head, await rest.bytes()]).equals(document.bytes));
  await document.journalled('spent');
  t.equal(await document.standing(), 'spent 0');
  await stack.start(killed);
});

t.test('a worker takes its job through the relay', async (t) => {
  await recipient.chat.send(stack.siteUrl('/video.mp4?v=A'));
  const sent = async () => (await recipient.chat.messages()).find(({ video }) => video);
  t.ok(await waitFor(sent, 'a video', 240_000));
});

t.test('Redis is reached through the relay, and a loose worker is refused', async (t) => {
  const relayed = new Redis(stack.redisUrl);
  t.teardown(() => relayed.disconnect());
  await relayed.set('through-the-relay', 'yes');
  t.equal(await redisAdministrator.get('through-the-relay'), 'yes');
  await waitFor(async () => metric(await stack.metrics('keeper'), 'talon_redis_up'), 'the probe');

  await redisAdministrator.acl('SETUSER', 'loose', 'on', '>secret', '~*', '+@all');
  const as = (login: string) => ({
    ...redis,
    workerUrl: redis.url.replace(/\/\/.*@/, `//${login}@`),
  });
  await t.rejects(checkRedis(as('loose:secret')), /EXISTS.*KEYS.*CONFIG.*ACL.*REPLICAOF.*MIGRATE/s);
  await t.rejects(
    checkRedis(as('loose:wrong')),
    /redisWorkerUrl cannot read the queues: WRONGPASS/,
  );
  await redisAdministrator.acl('SETUSER', 'default', 'nopass');
  await t.rejects(checkRedis(redis), /give no password/);
});

t.test('the move empties the disk while the appliance serves', async (t) => {
  t.match(await talon('backup'), { exitCode: 0, stdout: /Documents in it: 1\./ });
  t.match(await inKeeper('move', { bucket: undefined }), { exitCode: 1, stderr: 'no bucket' });
  const moved = await waitFor(
    async () => {
      const run = await inKeeper('move');
      return !run.stderr.includes('under way') && run;
    },
    "the move's turn",
    120_000,
  );
  t.match(moved, { exitCode: 0, stdout: 'moved to the bucket: 1.' });
  t.same(await filesOnDisk(), []);
  t.ok(onDisk.bytes.equals(await fetched(onDisk)));
});

t.test('a backup names a document that the bucket has lost', async (t) => {
  t.match(await talon('backup'), { exitCode: 0, stdout: /Documents in it: 0\./ });
  await seaweed.s3.deleteObject({ Bucket: bucket.name, Key: bucket.prefix + inBucket.id });
  t.match(await talon('backup'), { exitCode: 1, stderr: inBucket.id });
});

t.test('a restore asks for the bucket, and checks what is in it', async (t) => {
  const refused = { exitCode: 1, stderr: 'are in a bucket' };
  t.match(await inKeeper('restore', { bucket: undefined }), refused);
  const restored = await inKeeper('restore');
  t.match(restored, {
    exitCode: 0,
    stderr: /^$/,
    stdout: 'Documents: 6, of which fetched: 0, damaged: 1',
  });
  t.match(restored.stdout, inBucket.id);
  await resume();
  t.ok(onDisk.bytes.equals(await waitFor(() => fetched(onDisk), 'a download')));
});

t.test('no log has a key or a password', async (t) => {
  const logs = await stack.logs();
  const passwords = [postgresUrl, redis.url, redis.workerUrl].map((url) => new URL(url).password);
  for (const secret of [bucket.accessKeyId, bucket.secretAccessKey, ...passwords]) {
    t.notOk(logs.includes(secret));
  }
});
