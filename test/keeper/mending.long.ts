import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { sql } from 'slonik';
import t from 'tap';
import { openBlobs } from '../../services/domain/store/open-blobs.ts';
import { applianceId } from '../../services/keeper/backup/databases.ts';
import { labelArgs, listSnapshots } from '../../services/keeper/backup/snapshots.ts';
import { countUnmended } from '../../services/keeper/mending/file-faults.ts';
import { isSoundIn } from '../../services/keeper/mending/stored-files.ts';
import { talonWith } from '../cli/run-talon.ts';
import { heldBy } from '../support/lifetime.ts';
import { addRecipient } from '../support/deliveries.ts';
import { initRepository } from '../support/keeper.ts';
import { startSeaweed } from '../support/seaweed.ts';
import { addSending, listing } from '../support/sendings.ts';
import { startStack } from '../support/stack.ts';
import { claimed, download, page, visit } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { contentsOf } from '../support/zip.ts';
import { never, startBackupRig } from './backup-rig.ts';
import { flipByte, mendingOn } from './mending-rig.ts';
import { startRestRepository } from './rest-repository.ts';

t.setTimeout(900_000);

await t.test('after a failed download the file is mended, and the same link works', async (t) => {
  const stack = await startStack(t, { keeper: true });
  await initRepository(stack);
  const talon = talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey });
  const recipient = await addRecipient(stack);
  const { url, document } = await recipient.linked();
  t.equal((await talon('backup')).exitCode, 0);
  await flipByte(await document.path());
  t.equal((await page(await claimed(url))).status, 503);
  const mended = sql.unsafe`select from file_faults where state = 'mended'`;
  await waitFor(() => stack.database.exists(mended), 'the mending', 180_000);
  t.same(await download(url), document.bytes);

  const { key, documents } = await addSending(stack, recipient.code, [400_000, 1_000, 1_000]);
  const bundle = await recipient.issue(key);
  t.equal((await talon('backup')).exitCode, 0);
  await flipByte(await documents[1].path());
  t.ok((await (await visit(await claimed(bundle.url))).read()).broken, 'so is one in a bundle');
  const isMended = sql.unsafe`${mended} and document_id = ${documents[1].id}`;
  await waitFor(() => stack.database.exists(isMended), 'the mending', 180_000);
  t.same(await contentsOf(await download(bundle.url)), listing(documents));
});

await t.test('saved damage does not push the sound copy out of the backups', async (t) => {
  const rig = await startBackupRig(t);
  const { owner, site, repository, backUp, run } = rig;
  const { mend, stateOf } = await mendingOn(rig);
  const document = await rig.addDocument();
  const original = await readFile(document.path);
  const label = { appliance: await applianceId(owner), at: new Date('2020-01-01'), schema: '' };
  for (const part of ['database', 'documents'] as const) {
    const save = ['backup', '--time', '2020-01-01 00:00:00', '.', ...labelArgs(label, part)];
    await repository.restic(save, { cwd: site.documentsDir });
  }
  async function keepsOldBackup() {
    t.match(await run('upkeep'), { state: 'succeeded' });
    return (await listSnapshots(repository)).some(({ at }) => +at === +label.at);
  }
  await flipByte(document.path);
  t.match(await backUp(), { state: 'succeeded' });
  t.ok(await keepsOldBackup(), 'the upkeep notices');

  await rename(repository.localDir!, `${repository.localDir}.away`);
  await mend();
  t.same([await stateOf(document), await countUnmended(owner)], ['damaged', 1], 'out of reach');
  await rename(`${repository.localDir}.away`, repository.localDir!);
  await owner.query(sql.unsafe`update file_faults set tried_at = now() - interval '1 hour'`);
  await mend();
  t.ok(original.equals(await readFile(document.path)), 'mended from the older backup');
  t.ok(await keepsOldBackup(), 'no newer backup has the sound file yet');
  await backUp();
  t.notOk(await keepsOldBackup());
});

await t.test('a faulty file keeps only the old backups that it may need', async (t) => {
  const rig = await startBackupRig(t);
  const { owner, site, repository, backUp, run } = rig;
  const { readBack, mend } = await mendingOn(rig);
  async function backUpIn(year: number) {
    const label = { appliance: await applianceId(owner), at: new Date(`${year}`), schema: '' };
    for (const part of ['database', 'documents'] as const) {
      const save = ['backup', '--time', `${year}-01-01 00:00:00`, '.', ...labelArgs(label, part)];
      await repository.restic(save, { cwd: site.documentsDir });
    }
  }
  async function oldYearsKept() {
    t.match(await run('upkeep'), { state: 'succeeded' });
    const years = (await listSnapshots(repository)).map(({ at }) => at.getUTCFullYear());
    return [...new Set(years)].slice(0, -1);
  }
  await rig.addDocument();
  await backUpIn(2019);
  const document = await rig.addDocument();
  await backUpIn(2020);
  await backUpIn(2021);
  await rm(document.path);
  await readBack();
  await backUp();
  t.same(await oldYearsKept(), [2020, 2021], 'while it is lost, those that have it');
  await mend();
  t.same(await oldYearsKept(), [2021], 'once it is mended, the one that it came from');
});

await t.test("a bucket's object is mended from an old version, or from a backup", async (t) => {
  const rig = await startBackupRig(t);
  const moved = await rig.addDocument();
  await rig.backUp();
  await rm(moved.path);
  const { s3, newStore } = await startSeaweed(t);
  const bucket = (rig.site.bucket = newStore());
  const Bucket = bucket.name;
  await s3.putBucketVersioning({ Bucket, VersioningConfiguration: { Status: 'Enabled' } });
  const [overwritten, deleted] = [await rig.addDocument(3_000_000), await rig.addDocument()];
  for (const Body of ['rot', 'more rot']) {
    await s3.putObject({ Bucket, Key: bucket.prefix + overwritten.id, Body });
  }
  await s3.deleteObject({ Bucket, Key: bucket.prefix + deleted.id });

  const { readBack, mend, stateOf } = await mendingOn(rig);
  await readBack();
  await mend();
  for (const [name, document] of Object.entries({ moved, overwritten, deleted })) {
    t.equal(await stateOf(document), 'mended', name);
    t.ok(await isSoundIn(await openBlobs(rig.site), rig.site, document, never));
    t.notOk(existsSync(document.path), 'it is in the bucket');
  }
});

await t.test('the local backups still mend a file after a remote repository is set', async (t) => {
  const rig = await startBackupRig(t);
  const document = await rig.addDocument();
  const original = await readFile(document.path);
  await rig.backUp();
  await flipByte(document.path);
  rig.site.backup.remote = (await startRestRepository(heldBy(t), rig.site.backup.password)).url;
  t.match(await rig.backUp(), { state: 'succeeded' });
  const { readBack, mend } = await mendingOn(rig);
  await readBack();
  await mend();
  t.ok(original.equals(await readFile(document.path)));
});
