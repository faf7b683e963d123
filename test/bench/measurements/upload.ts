import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DefaultHttpStack } from 'tus-js-client';
import { tusUpload } from '../../support/incoming.ts';
import { memoryAddedBy, Meter } from '../processes.ts';
import { byProcess, cpuNote, type Report } from '../report.ts';
import type { Rig } from '../rig.ts';
import { upload as uploadFile, writeRandomFile } from '../transfers.ts';

const ROUNDS = 3;
/** What Gokapi takes for 1 GB on the kind of machine that the goals were set for. */
const PEER_SECONDS = 9;

/** With the stock client as it comes, through nginx. */
async function uploadByTus(
  { publicUrl, apiKey, certificateFile }: Rig['stack'],
  client: string,
  path: string,
) {
  const httpStack = new DefaultHttpStack({ ca: await readFile(certificateFile) });
  await tusUpload(createReadStream(path) as never, {
    endpoint: `${publicUrl}/api/v1/uploads`,
    headers: { authorization: `Bearer ${apiKey}` },
    metadata: { client, filename: `${randomUUID()}.bin` },
    httpStack,
  });
}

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
  const [plain, resumable] = [new Meter(server), new Meter(server)];
  const byTus = await memoryAddedBy(server, () =>
    resumable.time(() => uploadByTus(stack, code, path)),
  );
  for (let done = 0; done < ROUNDS; done++) {
    await plain.time(() => uploadFile(stack, code, path));
    if (done > 0) await resumable.time(() => uploadByTus(stack, code, path));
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
      {
        work: '… by tus, against a plain upload, seconds',
        talon: resumable.seconds / ROUNDS,
        plain: plain.seconds / ROUNDS,
        goal: { atMost: 1.2 },
      },
      {
        work: '… by tus, most memory added to a process, MB',
        talon: Math.max(...Object.values(byTus.addedMegabytes)),
        goal: { atMost: 64 },
      },
    ],
    notes: [
      cpuNote('A GB uploaded', meter, megabytes / 1000),
      `Memory added by the upload, MB: ${byProcess(addedMegabytes)}.`,
    ],
  };
}
