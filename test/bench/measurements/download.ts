import { join } from 'node:path';
import { addRecipient } from '../../support/deliveries.ts';
import { curl } from '../curl.ts';
import { memoryAddedBy, Meter } from '../processes.ts';
import { byProcess, cpuNote, type Report } from '../report.ts';
import type { Rig } from '../rig.ts';
import { download as downloadFile, upload, writeRandomFile } from '../transfers.ts';

export async function download({ stack, plain, server, quick }: Rig): Promise<Report> {
  const [megabytes, rounds] = quick ? [50, 1] : [1000, 5];
  const sizeBytes = megabytes * 1e6;
  const recipient = await addRecipient(stack);
  const path = await writeRandomFile(join(plain.dir, 'large'), sizeBytes);
  const documentId = await upload(stack, recipient.code, path);

  const [talon, bare] = [new Meter(server), new Meter(plain.pids)];
  const { addedMegabytes } = await memoryAddedBy(server, async () => {
    for (let done = 0; done < rounds; done++) {
      const { url } = await recipient.issue(documentId);
      await talon.time(() => downloadFile(stack, url, sizeBytes));
      await bare.time(() => curl(stack, `${plain.url}/large`, { sizeBytes }));
    }
  });

  const moved = megabytes * rounds;
  return {
    rows: [
      {
        work: `Download of ${megabytes} MB, MB/s`,
        talon: moved / talon.seconds,
        plain: moved / bare.seconds,
        goal: { atLeast: 0.6, aim: 0.8 },
      },
      {
        work: '… most memory added to a process, MB',
        talon: Math.max(...Object.values(addedMegabytes)),
      },
    ],
    notes: [
      cpuNote('A GB downloaded', talon, moved / 1000),
      cpuNote('A bare GB', bare, moved / 1000),
      `Memory added by the download, MB: ${byProcess(addedMegabytes)}.`,
    ],
  };
}
