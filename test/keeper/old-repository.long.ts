import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pino } from 'pino';
import { sql } from 'slonik';
import t from 'tap';
import { applianceId, databaseName } from '../../services/keeper/backup/databases.ts';
import { openRepository, type Repository } from '../../services/keeper/backup/repository.ts';
import { backupChore } from '../../services/keeper/backup/run-backups.ts';
import { backupSettings } from '../../services/keeper/backup/settings.ts';
import { backupsAmong, labelArgs, listSnapshots } from '../../services/keeper/backup/snapshots.ts';
import { cheapenRepository } from '../support/keeper.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startDatabase } from '../support/postgres.ts';
import { startRestRepository } from './rest-repository.ts';

t.setTimeout(600_000);
const held = heldBy(t);
const { owner, url } = await startDatabase(t);
const site = await startRestRepository(held, 'right');
const dir = await temporaryDir(held);
const documentsDir = join(dir, 'documents');
await mkdir(documentsDir);
await writeFile(join(documentsDir, 'document'), 'of a client');
const backup = backupSettings.parse({
  dir,
  remote: site.url,
  password: 'right',
  timeZone: 'UTC',
  policy: { version: 1, keepDaily: 1, keepWeekly: 0, keepMonthly: 2 },
});
const remote = await openRepository(backup);
const local = await openRepository({ ...backup, remote: undefined });
for (const repository of [remote, local]) await repository.restic(['init']);
await cheapenRepository(join(dir, 'repository'), backup.password);
const appliance = await applianceId(owner);
// Nothing is due by the schedule.
await owner.query(sql.unsafe`update appliance set created_at = now() + interval '1 day'`);

async function save(repository: Repository, day: string) {
  for (const part of ['database', 'documents'] as const) {
    const label = labelArgs({ appliance, at: new Date(day), schema: '' }, part);
    await repository.restic(['backup', '--time', `${day} 00:00:00`, ...label, documentsDir]);
  }
  const { id } = backupsAmong(await listSnapshots(repository)).at(-1)!;
  await owner.query(sql.unsafe`
    insert into backup_runs (state, started_at, repository, snapshot)
    values ('succeeded', ${day}, ${repository.fingerprint}, ${id.slice(0, 8)})
  `);
}

async function keepUp() {
  await owner.query(sql.unsafe`insert into backup_runs (kind) values ('upkeep')`);
  const settings = { postgres: { url, poolSize: 1 }, documentsDir, backup };
  await backupChore(owner, settings, pino({ enabled: false })).run(new AbortController().signal);
  return owner.one(sql.unsafe`select state, failure from backup_runs order by id desc limit 1`);
}
const localDays = async () =>
  backupsAmong(await listSnapshots(local)).map(({ at }) => at.toISOString().slice(0, 10));

await t.test('local backups go as checked remote ones take their place', async (t) => {
  const replaced = `${databaseName(url)}_replaced`;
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
  const data = await readdir(join(dir, 'repository/data'), {
    recursive: true,
    withFileTypes: true,
  });
  t.notOk(
    data.some((entry) => entry.isFile()),
    'and no data is left',
  );
  t.equal(await owner.oneFirst(sql.unsafe`select count(*)::int from backup_runs where removed`), 2);
});
