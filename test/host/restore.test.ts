import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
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
  await beginRestore(host, { given: {}, backups }, kit);
  t.same(await readdir(volume), ['repository'], 'an interrupted copy is carried on');

  await ensureFile(join(backups, 'config'), 'the old host');
  await beginRestore(host, { given: {}, backups }, kit);
  const [aside] = await readdir(volume);
  t.match(aside, /^repository\.\d+$/);
  t.equal(await readFile(join(volume, aside, 'config'), 'utf8'), 'this host');
});

t.test('backups take no room twice, and are copied only if they cannot be linked', async (t) => {
  const { host, root } = await fakeHost(t);
  const [standIn, real] = [host.run, createRunner(root, process.env)];
  let canLink = true;
  host.run = (command, options) => {
    if (command.includes('--link') && !canLink) return { ok: false };
    return (command[0] === 'cp' ? real : standIn)(command, options);
  };
  const backups = join(root, 'copy');
  const source = join(backups, 'data/00/pack');
  const brought = join(root, 'volumes/talon-backups/repository/data/00/pack');
  const bring = () =>
    beginRestore(host, { given: {}, backups }, { settings: {}, secrets: {}, policies: {} });
  await ensureFile(source, 'whole');
  await ensureFile(brought, 'wh');
  for (const turn of ['after an interrupted copy', 'when repeated']) {
    await bring();
    t.equal((await stat(brought)).ino, (await stat(source)).ino, turn);
  }

  canLink = false;
  await rm(brought);
  await writeFile(brought, 'wh');
  await bring();
  t.equal(await readFile(brought, 'utf8'), 'whole');
});
