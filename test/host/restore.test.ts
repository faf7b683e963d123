import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { ensureFile } from '../../infra/host/files.ts';
import { beginRestore, IS_IN_USE } from '../../infra/host/restore.ts';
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
