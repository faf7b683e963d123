import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import t from 'tap';
import { setAsideName } from '../../services/domain/backups/set-aside.ts';
import { databaseName } from '../../services/keeper/backup/databases.ts';
import { keptByPolicy } from '../../services/keeper/backup/old-repository.ts';
import { dropReplaced } from '../../services/keeper/restore/drop-replaced.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startDatabase } from '../support/postgres.ts';

t.setTimeout(300_000);

await t.test("the policy counts the office's days, weeks and months", async (t) => {
  const kept = (quotas: object, ...times: string[]) => {
    const policy = { version: 1, keepDaily: 1, keepWeekly: 0, keepMonthly: 0, ...quotas } as const;
    const backups = times.map((time) => ({ time, at: new Date(`2026-${time}:00Z`) }));
    const all = keptByPolicy(backups, { policy, timeZone: 'Europe/Moscow' });
    return [...all].map(({ time }) => time).sort();
  };
  const newest = '06-17T12';
  t.same(kept({}, '06-15T11', '06-15T13', newest), ['06-15T13', newest], 'the last two days');
  t.same(kept({ keepDaily: 3 }, '05-01T10', '05-01T20', '05-01T22', newest), [
    '05-01T20',
    '05-01T22',
    newest,
  ]);
  t.same(
    kept({ keepWeekly: 3 }, '05-31T12', '06-06T12', '06-07T12', '06-08T12', newest),
    ['06-07T12', '06-08T12', newest],
    'a week ends on Sunday',
  );
  t.same(kept({ keepMonthly: 2 }, '03-05T12', '04-30T12', '04-30T22', '06-01T12', newest), [
    '04-30T22',
    newest,
  ]);
});

await t.test('what a restore replaced goes a week after the resume, given a backup', async (t) => {
  const { owner, url } = await startDatabase(t);
  const name = `${databaseName(url)}_replaced`;
  await owner.query(sql.unsafe`create database ${sql.identifier([name])}`);
  const dir = await temporaryDir(heldBy(t));
  const [old, recent] = [9, 6].map((days) => setAsideName(Date.now() - days * 86_400_000));
  const folders = ['.restoring', 'repository', old, recent, 'repository.2026'];
  for (const folder of folders) await mkdir(join(dir, folder, 'data'), { recursive: true });
  const ago = (days: number) => sql.fragment`now() - ${sql.interval({ days })}`;
  const backedUp = (days: number, state: string) =>
    owner.query(sql.unsafe`
      insert into backup_runs (state, started_at) values (${state}, ${ago(days)})
    `);
  const resumed = (days: number) =>
    owner.query(sql.unsafe`update events set at = ${ago(days)} where type = 'pause-lifted'`);
  const survives = async () => {
    await dropReplaced(owner, { postgres: { url }, backup: { dir }, documentsDir: dir });
    return owner.exists(sql.unsafe`select from pg_database where datname = ${name}`);
  };
  await owner.query(sql.unsafe`
    insert into events (type, at) values ('restored', ${ago(9)}), ('pause-lifted', ${ago(8)})
  `);
  await backedUp(10, 'succeeded');
  await backedUp(1, 'failed');
  t.ok(await survives(), 'no backup of the restored database');
  await backedUp(0, 'succeeded');
  await resumed(6);
  t.ok(await survives(), 'six days after the resume');
  t.same((await readdir(dir)).sort(), folders);
  await resumed(8);
  t.notOk(await survives());
  t.same((await readdir(dir)).sort(), ['repository', recent, 'repository.2026']);
});
