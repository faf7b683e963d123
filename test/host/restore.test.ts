import { readdir, readFile, stat, statfs, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { ensureFile } from '../../infra/host/files.ts';
import { beginRestore, IS_IN_USE } from '../../infra/host/restore.ts';
import { createRunner } from '../../infra/host/runner.ts';
import { startDatabase } from '../support/postgres.ts';
import { fakeHost } from './fake-host.ts';

t.setTimeout(300_000);

t.test('an appliance that holds only its canary may still be restored into', async (t) => {
  const { url } = await startDatabase(t);
  const psql = async (query) => (await execa('psql', [url, '-XAtc', query])).stdout;
  await psql(`select store_canary(1, sha256('a'), decode(repeat('00', 64), 'hex'))`);
  t.equal(await psql('select count(*) from documents'), '1');
  t.equal(await psql(IS_IN_USE), 'f');
  await psql(`insert into staff (name, role) values ('Operator', 'admin')`);
  t.equal(await psql(IS_IN_USE), 't');
});

t.test('copied backups are not merged into another repository', async (t) => {
  const { host, root } = await fakeHost(t);
  const [volume, backups] = [join(root, 'volumes/talon-backups'), join(root, 'copy')];
  const kit = { settings: {}, secrets: {}, policies: {} };
  await ensureFile(join(volume, 'repository/config'), 'this host');
  await ensureFile(join(backups, 'config'), 'this host');
  await ensureFile(join(backups, 'snapshots/abc'), '');
  await beginRestore(host, { given: {}, backups }, kit);
  t.same(await readdir(volume), ['repository'], 'an interrupted copy is carried on');

  await ensureFile(join(backups, 'config'), 'the old host');
  await beginRestore(host, { given: {}, backups }, kit);
  const aside = (await readdir(volume)).sort().at(-1);
  t.match(aside, /^repository\.\d+$/);
  t.equal(await readFile(join(volume, aside, 'config'), 'utf8'), 'this host');
});

async function withCopiedBackups(t) {
  const { host, root } = await fakeHost(t);
  const [standIn, real] = [host.run, createRunner(root, process.env)];
  host.run = (command, options) => (command[0] === 'cp' ? real : standIn)(command, options);
  const backups = join(root, 'copy');
  const source = join(backups, 'data/00/pack');
  const brought = join(root, 'volumes/talon-backups/repository/data/00/pack');
  for (const name of ['config', 'snapshots/abc']) await ensureFile(join(backups, name), name);
  await ensureFile(source, 'whole');
  await ensureFile(brought, 'wh');
  const kit = { settings: {}, secrets: {}, policies: {} };
  const bring = (flags = {}) => beginRestore(host, { given: {}, backups, ...flags }, kit);
  return { backups, source, brought, bring };
}

t.test("the operator's copy shares no file with Talon's, whose owner is changed", async (t) => {
  const { source, brought, bring } = await withCopiedBackups(t);
  for (const turn of ['after an interrupted copy', 'when repeated']) {
    await bring();
    t.same([await readFile(brought, 'utf8'), (await stat(source)).nlink], ['whole', 1], turn);
  }
});

t.test('backups that do not fit twice are refused, and moved when asked', async (t) => {
  const { backups, source, brought, bring } = await withCopiedBackups(t);
  // Sparse, so it takes no room, and larger than half of what is free.
  const { bavail, bsize } = await statfs(backups);
  await writeFile(join(backups, 'data/large'), '');
  await truncate(join(backups, 'data/large'), bavail * bsize);
  await t.rejects(bring(), /Add --move-backups/);
  const { ino } = await stat(source);
  await writeFile(join(backups, 'notes'), '');
  for (const turn of ['at first', 'when repeated']) {
    await bring({ moveBackups: true });
    t.same([(await stat(brought)).ino, await readdir(backups)], [ino, ['notes']], turn);
  }
  await bring({ moveBackups: true, backups: join(brought, '../../..') });
  t.equal((await stat(brought)).ino, ino, "Talon's own repository is not moved onto itself");
});
