import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { sql } from 'slonik';
import t from 'tap';
import { holdOffDeletions } from '../../services/keeper/backup/locks.ts';
import { countUnmended } from '../../services/keeper/mending/file-faults.ts';
import { readBackFailedDownloads } from '../../services/keeper/mending/read-back.ts';
import { rowsRead } from '../support/rows-read.ts';
import { writeFolder } from '../support/folder.ts';
import { waitFor } from '../support/wait.ts';
import { startBackupRig } from './backup-rig.ts';
import { flipByte, mendingOn } from './mending-rig.ts';

t.setTimeout(300_000);
const rig = await startBackupRig(t);
const { owner, addDocument, backUp } = rig;
const { readBack, mend, stateOf } = await mendingOn(rig);
const [flipped, missing, erased] = [await addDocument(), await addDocument(), await addDocument()];
const originals = [await readFile(flipped.path), await readFile(missing.path)];
const unfinished = {
  'uploads/part': 'half a file',
  'ab/written.tmp': 'half a file',
  'top.tmp': '',
};
await writeFolder(rig.site.documentsDir, unfinished);
const backup = await backUp();
t.match(backup, { state: 'succeeded' });

await t.test('a backup holds the documents, and no unfinished file', async (t) => {
  const { stdout } = await rig.repository.start(['restic', 'ls', '--no-lock', backup.snapshot!]);
  t.match(stdout, flipped.id);
  t.notMatch(stdout, /^\/(uploads|.*\.tmp$)/m);
});

await t.test('a file is mended from a backup, unless it is erased or in none', async (t) => {
  const unsaved = await addDocument();
  for (const { path } of [flipped, unsaved]) await flipByte(path);
  for (const { path } of [missing, erased]) await rm(path);
  await readBack(0);
  t.equal(await stateOf(flipped), null, 'a pass takes its time');
  await readBack();

  await owner.query(sql.unsafe`insert into pause (backup_at) values (now())`);
  await mend();
  t.equal(await stateOf(missing), 'damaged', 'nothing is mended during the pause');
  t.equal(await countUnmended(owner), 0, 'no alert before a try');
  await owner.query(sql.unsafe`delete from pause`);

  // The erasure comes while the mending, which has chosen its files, waits for this lock.
  await using deleting = new AsyncDisposableStack();
  await holdOffDeletions(rig.site.postgres.url, deleting);
  const mending = mend();
  const waits = sql.unsafe`select from pg_locks where locktype = 'advisory' and not granted`;
  await waitFor(() => owner.exists(waits), 'the mending to wait', 120_000);
  await owner.query(sql.unsafe`delete from documents where id = ${erased.id}`);
  await deleting.disposeAsync();
  await mending;
  t.ok(originals[0].equals(await readFile(flipped.path)));
  t.ok(originals[1].equals(await readFile(missing.path)));
  t.notOk(existsSync(erased.path));
  t.same([await stateOf(unsaved), await countUnmended(owner)], ['lost', 1]);
  await owner.query(sql.unsafe`update documents set recalled_at = now() where id = ${unsaved.id}`);
  t.equal(await countUnmended(owner), 0, 'a recall ends the alert');
});

await t.test('the look for failed downloads does not walk the newer events', async (t) => {
  const add = (type: string) =>
    owner.query(sql.unsafe`insert into events (type) select ${type} from generate_series(1, 5000)`);
  await add('interrupted');
  await owner.query(sql.unsafe`update read_back set after_event = (select max(id) from events)`);
  await add('claimed');
  await owner.query(sql.unsafe`analyze events`);
  const count = await rowsRead(owner, (database) => readBackFailedDownloads({ database }));
  t.ok(count > 0 && count < 20, `${count} rows`);
});
