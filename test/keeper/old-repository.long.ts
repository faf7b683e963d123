import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import t from 'tap';
import { applianceId, databaseName } from '../../services/keeper/backup/databases.ts';
import { openRepository, type Repository } from '../../services/keeper/backup/repository.ts';
import { backupsAmong, labelArgs, listSnapshots } from '../../services/keeper/backup/snapshots.ts';
import { heldBy } from '../support/lifetime.ts';
import { startBackupRig } from './backup-rig.ts';
import { flipByte, mendingOn } from './mending-rig.ts';
import { startRestRepository } from './rest-repository.ts';

t.setTimeout(600_000);
const rig = await startBackupRig(t);
const { owner, repository: local, addDocument } = rig;
const { documentsDir, backup, postgres } = rig.site;
const site = await startRestRepository(heldBy(t), backup.password);
await writeFile(join(documentsDir, 'document'), 'of a client');
backup.remote = site.url;
backup.policy.keepMonthly = 2;
const remote = await openRepository(backup);
await remote.restic(['init']);
const appliance = await applianceId(owner);

async function save(repository: Repository, day: string) {
  for (const part of ['database', 'documents'] as const) {
    const label = labelArgs({ appliance, at: new Date(day), schema: '' }, part);
    await repository.restic(['backup', '--time', `${day} 00:00:00`, ...label, '.'], {
      cwd: documentsDir,
    });
  }
  const { id } = backupsAmong(await listSnapshots(repository)).at(-1)!;
  await owner.query(sql.unsafe`
    insert into backup_runs (state, started_at, repository, snapshot)
    values ('succeeded', ${day}, ${repository.fingerprint}, ${id.slice(0, 8)})
  `);
}

async function keepUp() {
  const { state, failure } = await rig.run('upkeep');
  return { state, failure };
}
async function localPacks() {
  const data = join(local.localDir!, 'data');
  const entries = await readdir(data, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
}
const localDays = async () =>
  backupsAmong(await listSnapshots(local)).map(({ at }) => at.toISOString().slice(0, 10));

await t.test('local backups go as checked remote ones take their place', async (t) => {
  const replaced = `${databaseName(postgres.url)}_replaced`;
  await owner.query(sql.unsafe`create database ${sql.identifier([replaced])}`);
  const hasReplaced = () =>
    owner.exists(sql.unsafe`select from pg_database where datname = ${replaced}`);
  for (const day of ['2020-01-20', '2020-02-10']) await save(local, day);
  await save(remote, '2020-03-05');

  site.refusal = 403;
  t.match(await keepUp(), { state: 'failed' });
  t.same(await localDays(), ['2020-01-20', '2020-02-10'], 'none while the remote is unchecked');
  t.ok(await hasReplaced());
  site.refusal = 0;

  t.same(await keepUp(), { state: 'succeeded', failure: null });
  t.same(await localDays(), ['2020-02-10'], "February's only backup stays");
  t.notOk(await hasReplaced());

  await save(remote, '2020-04-05');
  t.same(await keepUp(), { state: 'succeeded', failure: null });
  t.same(await listSnapshots(local), []);
  t.same(await localPacks(), [], 'and no data is left');
  t.equal(await owner.oneFirst(sql.unsafe`select count(*)::int from backup_runs where removed`), 2);
});

await t.test("thinning spares a full disk, and a file's only sound copy", async (t) => {
  const [damaged, erased] = [await addDocument(), await addDocument()];
  const original = await readFile(damaged.path);
  await owner.query(sql.unsafe`update documents set created_at = '2020-05-01'`);
  await save(local, '2020-05-10');
  await owner.query(sql.unsafe`delete from documents where id = ${erased.id}`);
  await rm(erased.path);
  await save(local, '2020-05-20');
  await flipByte(damaged.path);
  await save(remote, '2020-06-05');

  const [{ keepFree }, before] = [backup, await localPacks()];
  backup.keepFree = Number.MAX_SAFE_INTEGER;
  t.same(await keepUp(), { state: 'succeeded', failure: null });
  backup.keepFree = keepFree;
  t.same(await localDays(), ['2020-05-20']);
  const written = (await localPacks()).filter((pack) => !before.includes(pack));
  t.same(written, [], 'nothing is repacked without room');

  await save(remote, '2020-07-05');
  t.same(await keepUp(), { state: 'succeeded', failure: null });
  t.same(await localDays(), ['2020-05-20'], 'the remote backups have saved the damage');
  await (await mendingOn(rig)).mend();
  t.ok(original.equals(await readFile(damaged.path)));
});
