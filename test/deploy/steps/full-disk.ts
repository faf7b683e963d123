import { rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { download, postClaim } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { openOffice } from '../operator/appliance.ts';
import { allAreHealthy, logsOf, psql } from '../operator/docker.ts';
import { moveToSmallDisk } from '../rig/small-disk.ts';
import type { Step } from './step.ts';

const MIB = 1 << 20;
const DEADLINE_MS = 180_000;

export const fullDisk: Step = {
  promise: 'a full disk loses nothing, and all works again once there is room',
  async run(t, { layout }) {
    await using held = new AsyncDisposableStack();
    const disk = await moveToSmallDisk(layout, held);
    const office = await openOffice();
    const [spent, live] = [await office.linked(), await office.linked()];
    const fillers = [join(disk, 'most'), join(disk, 'rest')];

    const { bavail, bsize } = await statfs(disk);
    await $`fallocate --length=${bavail * bsize - 100 * MIB} ${fillers[0]}`;
    await t.rejects(
      office.add(),
      /The upload got 507/,
      'on a nearly full disk, uploads are refused',
    );
    await t.rejects(office.talon('backup'), /no room on the disk/, 'and so is a backup');
    t.same(await download(spent.url), spent.document.bytes, 'but documents are delivered');
    await spent.document.journalled('sent');

    const since = `--since=${new Date().toISOString()}`;
    const { stderr } = await $({ reject: false })`dd if=/dev/zero of=${fillers[1]} bs=4k`;
    t.match(stderr, 'No space left', 'something else takes the last byte');
    const hasPanicked = async () => {
      // As a day's work would, this uses up the log files that Postgres has ready.
      await psql("select pg_logical_emit_message(true, 'x', 'x'), pg_switch_wal()").catch(() => {});
      return /PANIC/.test(await logsOf('postgres', since));
    };
    await waitFor(hasPanicked, 'Postgres to crash', DEADLINE_MS);

    for (const file of fillers) await rm(file);
    await waitFor(() => office.add(), 'an upload, with no help but the room', DEADLINE_MS);
    await allAreHealthy();
    t.equal((await postClaim(spent.url)).status, 410, 'the spent link stays spent');
    t.same(await download(live.url), live.document.bytes, 'the live one works');
    const added = await office.linked();
    t.same(await download(added.url), added.document.bytes, 'and so does a new document');
    t.match(await office.talon('backup'), /is saved/, 'and a backup');
  },
};
