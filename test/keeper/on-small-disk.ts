// Run by small-disk.long.ts, with the path of a 200 MiB filesystem of its own.
import { randomBytes } from 'node:crypto';
import { statfsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import t from 'tap';
import { applianceId } from '../../services/keeper/backup/databases.ts';
import { labelArgs, listSnapshots } from '../../services/keeper/backup/snapshots.ts';
import { startBackupRig } from './backup-rig.ts';

const MIB = 1 << 20;
t.setTimeout(600_000);
const disk = process.argv[2];
const { owner, site, repository, addDocument, backUp } = await startBackupRig(t, disk);
const free = () => statfsSync(disk).bavail * statfsSync(disk).bsize;

/** A backup, with the least that was free during it. */
async function watchedBackUp() {
  let lowest = free();
  const timer = setInterval(() => (lowest = Math.min(lowest, free())), 5);
  const run = await backUp().finally(() => clearInterval(timer));
  return { ...run, lowest };
}

await addDocument();
t.match(await backUp(), { state: 'succeeded' });

await t.test('a backup that outgrows the room is stopped, and gives it all back', async (t) => {
  // No row tells of this file, so no estimate does.
  const unforeseen = join(site.documentsDir, 'unforeseen');
  await writeFile(unforeseen, randomBytes(220 * MIB));
  const [before, snapshots] = [free(), await listSnapshots(repository)];
  const run = await watchedBackUp();
  t.match(run, { state: 'failed', failure: /no room on the disk: the run was stopped/ });
  t.ok(run.lowest >= site.backup.keepFree, `${run.lowest / MIB} MiB stayed free`);
  t.ok(free() > before - MIB, `${(before - free()) / MIB} MiB is kept`);
  t.same(await listSnapshots(repository), snapshots);
  await rm(unforeseen);
});

await t.test('old backups that the policy no longer keeps make room for a new one', async (t) => {
  const old = join(site.documentsDir, 'old');
  await writeFile(old, randomBytes(40 * MIB));
  const label = { appliance: await applianceId(owner), at: new Date('2020-01-01'), schema: '' };
  for (const part of ['database', 'documents'] as const) {
    const save = ['backup', '--time', '2020-01-01 00:00:00', old];
    await repository.restic([...save, ...labelArgs(label, part)]);
  }
  await rm(old);
  await addDocument(20 * MIB);
  t.match(await backUp(), { state: 'succeeded', documents: 2 });
  t.notOk((await listSnapshots(repository)).some(({ at }) => +at === +label.at));
});

await t.test('a day that cannot fit is refused before it is written', async (t) => {
  await addDocument(60 * MIB);
  const before = free();
  const run = await watchedBackUp();
  t.match(run, { state: 'failed', failure: /no room on the disk: the run needs 2\d.* more/ });
  t.ok(run.lowest > before - 2 * MIB);
});
