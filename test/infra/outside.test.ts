import { readFile } from 'node:fs/promises';
import t from 'tap';
import { readSettings } from '../../infra/docker/read-settings.ts';
import { WORKER_RIGHTS } from '../../infra/stack/redis.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { GENERATED, sampleConfig } from './docker-config.ts';
import { deployOnMocks } from './docker-mocks.ts';

t.setTimeout(300_000);

const BUCKET = {
  endpoint: 'https://s3.example.com',
  region: 'eu-central-1',
  name: 'talon-documents',
  accessKeyId: 'hush-key-id',
  secretAccessKey: 'hush-bucket',
  backedUpElsewhere: true,
};
const OUTSIDE = {
  postgresUrl: 'postgresql://talon:hush-owner@db.example.com:6432/office?sslmode=verify-full',
  redisUrl: 'rediss://bot:hush-bot@redis.example.com:6380',
  redisWorkerUrl: 'rediss://worker:hush-worker@redis.example.com:6380',
  bucket: JSON.stringify(BUCKET),
};
const WORKERS = ['worker', 'worker-2', 'worker-3'];

async function deploy(changes, machine = {}) {
  const run = await deployOnMocks(sampleConfig(changes), machine);
  await run.settled();
  const containers = run.containers();
  const named = (wanted) => containers.find(({ name }) => name === wanted)!;
  const where = (test) => containers.flatMap((each) => (test(each) ? each.name : [])).sort();
  return {
    ...run,
    named,
    where,
    holding: (secret) => where(({ inputs }) => JSON.stringify(inputs).includes(secret)),
    networksOf: (name) => named(name).inputs.networksAdvanced.map((network) => network.name),
    waitsOf: (name) => named(name).options.dependenciesList.map((urn) => urn.split('::').at(-1)),
    settingsOf: (name) =>
      JSON.parse(/TALON_SETTINGS=(.*)/.exec(named(name).inputs.envs.join('\n'))![1]),
  };
}

t.test('a part that is outside has no container, and only its users get its secret', async (t) => {
  const { declared, named, holding, networksOf, settingsOf } = await deploy(OUTSIDE);
  t.notOk(named('postgres') || named('redis'));
  t.notMatch(JSON.stringify(declared.map(({ shown }) => shown)), /hush/);
  t.same(holding('hush-owner'), ['keeper', 'migrator']);
  t.same(holding('hush-bucket'), ['bot', 'issuer', 'keeper', 'office', 'outside-check']);
  t.same(holding('hush-bot'), ['bot', 'outside-check']);
  t.same(holding('hush-worker'), ['keeper', 'outside-check', ...WORKERS]);
  for (const name of holding('db.example.com')) t.ok(networksOf(name).includes('talon-outward'));
  t.equal(
    settingsOf('issuer').postgres.url,
    `postgresql://talon_issuer:${GENERATED.postgresPasswords.talon_issuer}@db.example.com:6432/office?sslmode=require`,
  );

  for (const name of WORKERS) t.same(networksOf(name), ['talon-workers'], 'no way out');
  t.equal(settingsOf('worker').redisUrl, 'redis://worker:hush-worker@talon-redis-relay:6379');
  t.ok(networksOf('redis-relay').includes('talon-workers'));
  t.match(settingsOf('redis-relay').target, { host: 'redis.example.com', port: 6380 });
});

t.test('with a bucket, every issuer can read it before anything is stored there', async (t) => {
  const size = { memoryMiB: 65_536, cpus: 32 };
  const { named, where, networksOf, waitsOf, settingsOf } = await deploy(
    { bucket: OUTSIDE.bucket, issuers: '12' },
    { size },
  );
  const issuers = where(({ name }) => name.startsWith('issuer'));
  t.equal(issuers.length, 12);
  t.ok(named('postgres') && named('redis'));
  for (const name of issuers) {
    t.ok(networksOf(name).includes('talon-outward') && waitsOf(name).includes('outside-check'));
    t.ok(waitsOf('office').includes(name) && waitsOf('bot').includes(name));
  }
  t.ok(settingsOf('issuer').postgres.poolSize * 14 <= 160, 'the pools fit Postgres');
});

t.test('a setting that is unsafe or unclear is refused, and never quoted', async (t) => {
  const bucket = (changes) => ({ bucket: JSON.stringify({ ...BUCKET, ...changes }) });
  const cases: [object, RegExp][] = [
    [{ issuers: '0' }, /issuers: expected a whole number/],
    [{ postgresUrl: 'postgresql://admin:hush@db.example.com/talon' }, /postgresUrl: expected/],
    [{ postgresUrl: 'postgresql://talon:hush@192.0.2.1/talon' }, /host name/],
    [{ postgresUrl: 'postgresql://talon:hush%@db.example.com/talon' }, /percent-encoded/],
    [{ postgresUrl: 'postgresql://talon:hush@db.example.com/talon?sslmode=disable' }, /TLS/],
    [{ redisUrl: 'redis://bot:hush@redis.example.com:6380' }, /redisUrl: expected rediss/],
    [{ redisWorkerUrl: undefined }, /workers need a user of their own/],
    [{ redisWorkerUrl: OUTSIDE.redisUrl }, /is the same user/],
    [{ redisWorkerUrl: 'rediss://worker:hush@other.example.com' }, /the same server/],
    [bucket({ backedUpElsewhere: undefined }), /backups hold no file that is in the bucket/],
    [bucket({ secretAccessKey: undefined }), /secretAccessKey/],
    [bucket({ endpoint: 'https://hush@s3.example.com' }), /no login or path/],
  ];
  for (const [changes, fault] of cases) {
    const error = t.throws(() => readSettings(sampleConfig({ ...OUTSIDE, ...changes })), fault);
    t.notMatch(error.message, /hush/);
  }
});

t.test("the manual gives an outside Redis the workers' own rights", async (t) => {
  t.match(await readFile(packagePath('docs/scaling.md'), 'utf8'), `><password> ${WORKER_RIGHTS}\n`);
});
