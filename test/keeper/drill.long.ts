import { statfs } from 'node:fs/promises';
import { sql } from 'slonik';
import t from 'tap';
import { applianceId } from '../../services/keeper/backup/databases.ts';
import { DUMP_FILE, labelArgs } from '../../services/keeper/backup/snapshots.ts';
import { readLastDrill } from '../../services/domain/backups/backup-runs.ts';
import { startBackupRig } from './backup-rig.ts';
import { flipByte, mendingOn } from './mending-rig.ts';

t.setTimeout(900_000);
const rig = await startBackupRig(t);
const { owner, site, repository, addDocument, backUp, run } = rig;
const { mend } = await mendingOn(rig);
const [first, , erased] = [await addDocument(), await addDocument(), await addDocument()];
await owner.query(sql.unsafe`update documents set created_at = now() - interval '1 hour'`);
const hasScratch = () => owner.exists(sql.unsafe`select from pg_database where datname ~ 'drill'`);

/** With a `keepFree` above what is free, nothing may be filled, but some can still be borrowed. */
async function withLittleRoom<T>(work: () => Promise<T>): Promise<T> {
  const { bavail, bsize } = await statfs(site.backup.dir);
  const { keepFree } = site.backup;
  site.backup.keepFree = bavail * bsize * 1.5;
  return work().finally(() => (site.backup.keepFree = keepFree));
}

await t.test('a drill loads the dump, opens files, and leaves nothing behind', async (t) => {
  t.match(await run('drill'), { state: 'failed', failure: /no backup to try/ });
  const { snapshot } = await backUp();
  await owner.query(sql.unsafe`delete from documents where id = ${erased.id}`);
  await addDocument();
  t.match(await run('drill'), { state: 'succeeded', snapshot, documents: 2 });
  t.match(await readLastDrill(owner), { failed: false, documents: 2, dumpLoaded: true });
  t.notOk(await hasScratch());
});

await t.test('without room for a scratch database, the dump is read through', async (t) => {
  t.match(await withLittleRoom(() => run('drill')), { state: 'succeeded', documents: 2 });
  t.match(await readLastDrill(owner), { dumpLoaded: false });
});

await t.test('a damaged file in the backup fails the drill, until it is mended', async (t) => {
  await flipByte(first.path);
  await backUp();
  t.match(await run('drill'), { state: 'failed', failure: new RegExp(`not open.*${first.id}`) });
  t.match(await readLastDrill(owner), { failed: true });
  for (let more = 0; more < 200; more++) await addDocument(10);
  await owner.query(sql.unsafe`update documents set created_at = now() - interval '1 hour'`);
  await backUp();
  t.match(await run('drill'), { failure: new RegExp(`Of 20.*${first.id}`) }, 'a retry draws it');
  await mend();
  await backUp();
  t.match(await run('drill'), { state: 'succeeded' });
});

await t.test('a dump that is cut short fails the drill, with or without room', async (t) => {
  const whole = await repository.start(
    ['restic', 'dump', '--quiet', '--tag', 'part=database', 'latest', `/${DUMP_FILE}`],
    { encoding: 'buffer' } as object,
  );
  const label = { appliance: await applianceId(owner), at: new Date(), schema: '' };
  const save = ['backup', '--stdin', '--stdin-filename', DUMP_FILE];
  const input = (whole.stdout as Uint8Array).subarray(0, -500);
  await repository.restic([...save, ...labelArgs(label, 'database')], { input } as object);
  await repository.restic(['backup', '.', ...labelArgs(label, 'documents')], {
    cwd: site.documentsDir,
  });
  const failed = { state: 'failed', failure: /pg_restore failed/ };
  t.match(await run('drill'), failed);
  t.notOk(await hasScratch());
  t.match(await withLittleRoom(() => run('drill')), failed);
});
