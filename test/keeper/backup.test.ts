import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pino } from 'pino';
import { sql } from 'slonik';
import t from 'tap';
import { HOST, permitFor } from '../../services/domain/access/principal.ts';
import { findBackupRun, requestBackup } from '../../services/domain/backups/backup-runs.ts';
import { unlessBackingUp } from '../../services/domain/store/upkeep/deletion-lock.ts';
import { applianceId, databaseName } from '../../services/keeper/backup/databases.ts';
import { waitForTurn } from '../../services/keeper/backup/locks.ts';
import { pipe } from '../../services/keeper/backup/pipe.ts';
import { openRepository } from '../../services/keeper/backup/repository.ts';
import { backupChore } from '../../services/keeper/backup/run-backups.ts';
import { dueRun, MAX_TRIES_A_DAY } from '../../services/keeper/backup/schedule.ts';
import { backupSettings } from '../../services/keeper/backup/settings.ts';
import { backupsAmong, labelArgs, listSnapshots } from '../../services/keeper/backup/snapshots.ts';
import { upkeep } from '../../services/keeper/backup/upkeep.ts';
import { chooseBackup } from '../../services/keeper/restore/choose-backup.ts';
import { readMigrations } from '../../services/platform/postgres/migrate.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startDatabase } from '../support/postgres.ts';
import { waitFor } from '../support/wait.ts';
import { startRestRepository } from './rest-repository.ts';

t.setTimeout(300_000);
const held = heldBy(t);
const { owner, url } = await startDatabase(t);
const remote = await startRestRepository(held, 'right');
const dir = await temporaryDir(held);
const documentsDir = join(dir, 'documents');
await mkdir(documentsDir);
const backup = backupSettings.parse({
  dir,
  remote: remote.url,
  password: 'right',
  timeZone: 'Europe/Berlin',
  policy: { version: 1, keepDaily: 1, keepWeekly: 0, keepMonthly: 0 },
});
const repository = await openRepository(backup);

const keys = { documentKey: Buffer.alloc(32), retiredDocumentKeys: [] };
const look = (changes = {}) =>
  backupChore(
    owner,
    { postgres: { url, poolSize: 1 }, documentsDir, ...keys, backup: { ...backup, ...changes } },
    pino({ enabled: false }),
  ).run(new AbortController().signal);
async function backUp(changes = {}) {
  const permit = permitFor(HOST, 'manage-appliance');
  const { id } = await requestBackup(owner, permit, { newRepository: false });
  await look(changes);
  return (await findBackupRun(owner, String(id)))!;
}
const locks = () => [...remote.files.keys()].filter((name) => name.startsWith('/locks/'));

await t.test('each night wants one backup, catches up, and retries up to a cap', async (t) => {
  const due = (at: string, time = '03:30') => dueRun(owner, { ...backup, time }, new Date(at));
  const ran = (at: string, state: string, kind = 'backup') =>
    owner.query(sql.unsafe`
      insert into backup_runs (kind, state, started_at, ended_at)
      values (${kind}, ${state}, ${at}, ${at})
    `);
  await owner.query(sql.unsafe`update appliance set created_at = '2026-03-26T12:00Z'`);
  t.equal(await due('2026-03-27T02:29Z'), null, 'a new appliance waits for its first night');
  t.equal(await due('2026-03-27T02:30Z'), 'backup');
  t.equal(await due('2026-03-27T15:00Z'), 'backup', 'after downtime');
  await ran('2026-03-27T15:00Z', 'failed');
  t.equal(await due('2026-03-27T15:10Z'), null);
  t.equal(await due('2026-03-27T15:40Z'), 'backup');
  for (let tries = 1; tries < MAX_TRIES_A_DAY; tries++) await ran('2026-03-27T16:00Z', 'failed');
  t.equal(await due('2026-03-27T23:00Z'), null, 'no more tries, and no upkeep');
  await ran('2026-03-28T02:30Z', 'succeeded');
  t.equal(await due('2026-03-28T02:31Z'), 'upkeep');
  await ran('2026-03-28T02:31Z', 'succeeded', 'upkeep');
  t.equal(await due('2026-03-28T02:32Z'), 'drill');
  await ran('2026-03-28T02:32Z', 'succeeded', 'drill');
  t.equal(await due('2026-03-29T01:29Z'), null);
  t.equal(await due('2026-03-29T01:30Z'), 'backup', 'in summer time');
  t.equal(await due('2026-03-29T02:00Z', '02:30'), 'backup', 'at a time that the clocks skip');
  for (const [day, kind] of [
    ['04-26', null],
    ['04-28', 'drill'],
  ]) {
    await ran(`2026-${day}T02:00Z`, 'succeeded');
    await ran(`2026-${day}T02:01Z`, 'succeeded', 'upkeep');
    t.equal(await due(`2026-${day}T02:02Z`), kind, 'a drill is due once in 30 days');
  }
  await owner.query(sql.unsafe`delete from backup_runs`);
  await owner.query(sql.unsafe`update appliance set created_at = now() + interval '1 day'`);
});

await t.test('a failed dump is named as the cause, however late its exit is seen', async (t) => {
  const sh = (script: string) => repository.start(['sh', '-c', script]);
  const piped = pipe(['pg_dump', sh('exec >&-; sleep 0.3; exit 1')], ['restic', sh('cat; exit 3')]);
  await t.rejects(piped, /pg_dump failed/);
});

await t.test('a repository that refuses access is not answered with init', async (t) => {
  remote.refusal = 403;
  t.match(await backUp(), { state: 'failed', failure: /refused access/ });
  t.equal(remote.writes, 0);
  remote.refusal = 0;
});

await t.test(
  'one run at a time, with no deletion meanwhile, no broken dump, unfinished upload or fetched file',
  async (t) => {
    await writeFile(join(documentsDir, 'unfinished.tmp'), 'half');
    await writeFile(join(documentsDir, 'whole'), 'whole');
    const fetchedId = await owner.oneFirst(sql.unsafe`
      insert into media_files (request_id, size_bytes, expires_at)
      values (1, 4, now() + interval '1h') returning document_id
    `);
    await writeFile(join(documentsDir, fetchedId), 'clip');
    await owner.query(sql.unsafe`insert into backup_runs (state) values ('running')`);
    {
      await using other = new AsyncDisposableStack();
      await waitForTurn(url, other);
      t.equal((await backUp()).state, 'waiting');
    }
    // The dump waits for this lock, which keeps the backup under way.
    const [locked, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const blocking = owner.transaction(async (tx) => {
      await tx.query(sql.unsafe`set local idle_in_transaction_session_timeout = 0`);
      await tx.query(sql.unsafe`lock table notices`);
      locked.resolve();
      await released.promise;
    });
    await locked.promise;
    const running = backUp();
    const dump = sql.unsafe`
      select pid from pg_stat_activity where application_name = 'pg_dump' and wait_event = 'relation'
    `;
    const pid = await waitFor(() => owner.maybeOneFirst(dump), 'the dump', 120_000);
    t.notOk(await unlessBackingUp(owner, async () => t.fail('deleted during a backup')));
    await owner.query(sql.unsafe`select pg_terminate_backend(${pid})`);
    released.resolve();
    await blocking;
    const broken = await running;
    t.match(broken, { state: 'failed', failure: /pg_dump failed/, snapshot: null });
    t.same(await listSnapshots(repository), [], 'the broken dump is given back');
    t.match(await findBackupRun(owner, String(broken.id - 1)), { failure: /keeper stopped/ });

    const run = await backUp();
    t.match(run, { state: 'succeeded', failure: null });
    t.ok(await unlessBackingUp(owner, async () => {}));
    t.same((await repository.restic(['ls', run.snapshot!])).match(/^\/.*/gm), ['/whole']);
  },
);

await t.test("a killed drill's database goes as soon as the keeper is back", async (t) => {
  const name = `${databaseName(url)}_drill`;
  await owner.query(sql.unsafe`create database ${sql.identifier([name])}`);
  await owner.query(sql.unsafe`insert into backup_runs (kind, state) values ('drill', 'running')`);
  await look();
  t.notOk(await owner.exists(sql.unsafe`select from pg_database where datname = ${name}`));
});

await t.test('a failed remote backup leaves what was uploaded for the next try', async (t) => {
  await repository.restic(['backup', '--tag', 'cut', import.meta.filename]);
  await repository.restic(['forget', '--tag', 'cut', 'latest']);
  const packs = () => [...remote.files.keys()].filter((name) => name.startsWith('/data/'));
  const uploaded = packs();
  await rename(documentsDir, `${documentsDir}.away`);
  t.match(await backUp(), { state: 'failed' });
  await rename(`${documentsDir}.away`, documentsDir);
  t.same(packs().slice(0, uploaded.length), uploaded);
});

await t.test(
  'a wrong password, another appliance or a vanished repository writes nothing',
  async (t) => {
    const { writes, files } = remote;
    t.match((await backUp({ password: 'wrong' })).failure, /another password/);
    const id = await applianceId(owner);
    await owner.query(sql.unsafe`update appliance set id = default`);
    t.match((await backUp()).failure, /backups of another appliance/);
    await owner.query(sql.unsafe`update appliance set id = ${id}`);
    remote.files = new Map();
    t.match((await backUp()).failure, /vanished/);
    t.equal(remote.writes, writes);
    remote.files = files;
  },
);

await t.test(
  "upkeep clears a dead lock, and removes only this appliance's old backups",
  async (t) => {
    const appliance = await applianceId(owner);
    const at = new Date('2020-01-01');
    const save = ['backup', '--time', '2020-01-01 00:00:00', documentsDir];
    for (const [owner, part] of [
      [appliance, 'database'],
      [appliance, 'documents'],
      ['another', 'documents'],
    ] as const) {
      await repository.restic([...save, ...labelArgs({ appliance: owner, at, schema: '' }, part)]);
    }
    const crashing = repository.start(['restic', 'backup', '--stdin']);
    const crashed = crashing.catch(() => {});
    await waitFor(() => locks().length > 0, 'a lock', 120_000);
    crashing.kill('SIGKILL');
    await crashed;

    await upkeep(repository, appliance, backup.policy, {
      repackBytes: Infinity,
      mayRemove: async () => true,
    });
    t.same(locks(), []);
    const left = await listSnapshots(repository);
    t.match(left, { length: 3, 0: { appliance: 'another' } });

    const [backups, migrations] = [backupsAmong(left), await readMigrations()];
    t.equal(chooseBackup(backups, undefined, migrations).appliance, appliance);
    t.throws(() => chooseBackup(backups, 'zz', migrations), /exactly one/);
    t.throws(() => chooseBackup(backups, undefined, migrations.slice(0, -1)), /newer version/);
  },
);
