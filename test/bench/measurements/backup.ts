import assert from 'node:assert/strict';
import { rename, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { execa, type ResultPromise } from 'execa';
import { sql } from 'slonik';
import { blobPath } from '../../../services/domain/store/disk/file-blobs.ts';
import { waitFor } from '../../support/wait.ts';
import { fillStore } from '../fill-store.ts';
import { hostCommands } from '../host-commands.ts';
import { Meter, watchPeakMegabytes } from '../processes.ts';
import { MAX_SLOWDOWN, percentile, type Report, type Row } from '../report.ts';
import { noticesSent, prepareMany, type Rig } from '../rig.ts';
import { DELIVERIES_A_SECOND, steadyDeliveries } from '../steady-deliveries.ts';

export const BACKUP_STACK = { keeper: true };

const GOAL = { atMost: 1.3 };
/** The database, and the reserve that a backup leaves free. */
const SPARE_BYTES = 1.5e9;
/** From here on a restore revokes every link, as it must. */
const LAST_STEP = 'switching over';

interface Timed {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
  /** Of each delivery meanwhile, in ms. */
  times: number[];
}

function row(work: string, [own, bare]: Timed[], of: (run: Timed) => number): Row {
  return { work, talon: of(own), plain: of(bare) };
}

/** Backs the same files up and restores them, with bare restic and then with `talon`. */
export async function backup(rig: Rig, totalBytes: number, count: number) {
  const { stack, server } = rig;
  const { database, documentsDir } = stack;
  const { bavail, bsize } = await statfs(stack.dir);
  const neededBytes = 2 * totalBytes + SPARE_BYTES;
  assert(bavail * bsize > neededBytes, `${stack.dir} needs ${neededBytes / 1e9} GB free`);
  // Or the keeper would begin to mend the files that are removed below.
  await database.query(sql.unsafe`update read_back set pass_began_at = now() + interval '1 day'`);
  const deliver = await steadyDeliveries(stack);
  const ids = await fillStore(stack, totalBytes, count);
  const { talon, restic, bareDir } = await hostCommands(rig);
  const loseFiles = () => prepareMany(count, (at) => rm(blobPath(documentsDir, ids[at])));

  /** Times a command beside the deliveries. `helpers` do part of its work. */
  async function timed(start: () => ResultPromise, helpers = {}) {
    await noticesSent(stack);
    await execa('sync', ['--file-system', stack.dir]);
    const [meter, ended] = [new Meter(helpers), new AbortController()];
    const command = start();
    command.stderr.on('data', (words) => String(words).includes(LAST_STEP) && ended.abort());
    const peak = watchPeakMegabytes({ ...helpers, command: command.pid }, ended.signal);
    const [{ stdout, stderr }, times] = await Promise.all([
      meter.time(async () => await command).finally(() => ended.abort()),
      deliver(ended.signal),
    ]);
    return {
      seconds: (await command).durationMs / 1_000,
      cpuSeconds: (meter.serverCpuMs + meter.childrenCpuMs) / 1_000,
      megabytes: await peak,
      said: `${stdout}${stderr}`,
      times,
    };
  }

  const bareInit = await restic('init');
  const bareBackup = await timed(() => restic('backup', '.'));
  bareBackup.seconds += bareInit.durationMs / 1_000;
  await loseFiles();
  const target = join(bareDir, 'restored');
  const bareRestore = await timed(() => restic('restore', 'latest', '--target', target));
  // So the disk never holds more than one copy of the files and one repository.
  await prepareMany(count, (at) =>
    rename(blobPath(target, ids[at]), blobPath(documentsDir, ids[at])),
  );
  await rm(bareDir, { recursive: true });

  const ownBackup = await timed(() => talon('backup'), { keeper: server.keeper });
  // The day's check of the repository follows its first backup, and a restore would wait for it.
  const checked = sql.unsafe`select from backup_runs where kind = 'upkeep' and state = 'succeeded'`;
  await waitFor(() => database.exists(checked), 'the upkeep', 600_000);
  await loseFiles();
  const ownRestore = await timed(() => talon('restore', '--yes'), { keeper: server.keeper });
  assert.match(ownRestore.said, new RegExp(`fetched: ${count}, damaged: 0\\n`));

  const size = `${Number((totalBytes / 1e9).toPrecision(3))} GB in ${count.toLocaleString('en')} files`;
  const pairs = { Backup: [ownBackup, bareBackup], Restore: [ownRestore, bareRestore] };
  return {
    rows: Object.entries(pairs).flatMap(([name, pair]) => [
      { ...row(`${name} of ${size}, seconds`, pair, (run) => run.seconds), goal: GOAL },
      row('… CPU seconds', pair, (run) => run.cpuSeconds),
      row('… peak memory, MB', pair, (run) => run.megabytes),
      row('… deliveries meanwhile, none failed', pair, (run) => run.times.length),
      row('… a delivery, p99 ms', pair, (run) => percentile(run.times, 99)),
    ]),
    notes: [
      `The yardstick of a backup and a restore is bare restic. Each ran beside ${DELIVERIES_A_SECOND} deliveries a second.`,
    ],
    size,
    pairs,
  };
}

type Measured = Awaited<ReturnType<typeof backup>>;

/** Peak memory with ten times the files, against that with a tenth. */
export function backupGrowth(tenth: Measured, whole: Measured): Report {
  return {
    rows: Object.entries(tenth.pairs).flatMap(([name, pair]) => [
      row(`${name} of ${tenth.size}, seconds`, pair, (run) => run.seconds),
      row('… CPU seconds', pair, (run) => run.cpuSeconds),
      row('… peak memory, MB', pair, (run) => run.megabytes),
      {
        work: '… ten times the data, times the memory',
        talon: whole.pairs[name][0].megabytes / pair[0].megabytes,
        goal: { atMost: MAX_SLOWDOWN },
      },
    ]),
    notes: [],
  };
}
