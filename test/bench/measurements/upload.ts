import { join } from 'node:path';
import { memoryAddedBy, Meter } from '../processes.ts';
import { byProcess, cpuNote, type Report } from '../report.ts';
import type { Rig } from '../rig.ts';
import { upload as uploadFile, writeRandomFile } from '../transfers.ts';

const ROUNDS = 3;
/** What Gokapi takes for 1 GB on the kind of machine that the goals were set for. */
const PEER_SECONDS = 9;

export async function upload({ stack, server, quick }: Rig): Promise<Report> {
  const megabytes = quick ? 50 : 1000;
  const { code } = await stack.boundClient();
  const path = join(stack.dir, 'upload');
  await uploadFile(stack, code, await writeRandomFile(path, 200_000));
  await writeRandomFile(path, megabytes * 1e6);

  const meter = new Meter(server);
  const { addedMegabytes } = await memoryAddedBy(server, () =>
    meter.time(() => uploadFile(stack, code, path)),
  );
  const straight = new Meter(server);
  for (let done = 0; done < ROUNDS; done++) {
    await straight.time(() => uploadFile(stack, code, path, true));
  }
  return {
    rows: [
      {
        work: `Upload of ${megabytes} MB, straight to the office, seconds`,
        talon: straight.seconds / ROUNDS,
        goal: { atMost: PEER_SECONDS / 2, aim: PEER_SECONDS / 3 },
      },
      { work: '… through nginx, seconds', talon: meter.seconds },
      {
        work: '… most memory added to a process, MB',
        talon: Math.max(...Object.values(addedMegabytes)),
      },
    ],
    notes: [
      cpuNote('A GB uploaded', meter, megabytes / 1000),
      `Memory added by the upload, MB: ${byProcess(addedMegabytes)}.`,
    ],
  };
}
