import { hash, randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Pool } from 'undici';
import { HOST } from '../../../services/domain/access/principal.ts';
import { findBatch } from '../../../services/domain/batches/batch-records.ts';
import { waitFor } from '../../support/wait.ts';
import { Meter } from '../processes.ts';
import { cpuNote, type Report } from '../report.ts';
import { prepareMany, type Rig } from '../rig.ts';

export const UPLOADS_STACK = { policies: { batches: { undoWindow: '0s' } } };

/** A month end: the plan, every upload, and the release that makes them documents. */
export async function uploads({ stack, server, quick, held }: Rig): Promise<Report> {
  const [clients, count] = quick ? [30, 200] : [300, 2_000];
  const pool = new Pool(stack.publicUrl, {
    connect: { ca: await readFile(stack.certificateFile) },
  });
  held.defer(() => pool.close());
  async function post(path: string, body?: string | Buffer) {
    const headers = { authorization: `Bearer ${stack.apiKey}` };
    const answer = await pool.request({ method: 'POST', path: `/api/v1${path}`, headers, body });
    const text = await answer.body.text();
    if (answer.statusCode >= 300) throw new Error(`The office answered ${text}`);
    return text && JSON.parse(text);
  }

  const codes = Array.from({ length: clients }, (_, at) => 7_700_000_000 + at);
  await post('/client-imports', `code,name\n${codes.map((code) => `${code},Example`).join('\n')}`);
  const common = randomBytes(200_000 - 8);
  const bytesOf = (at: number) => Buffer.concat([Buffer.from(String(at).padStart(8)), common]);
  const files = Array.from({ length: count }, (_, at) => ({
    path: `${codes[at % clients]}/Акт №${at} от 31.03.2026.pdf`,
    size: 200_000,
    sha256: hash('sha256', bytesOf(at)),
  }));

  const [planning, storing] = [new Meter(server), new Meter(server)];
  let id = '';
  await planning.time(async () => {
    id = (await post('/batches', JSON.stringify({ name: 'March', files }))).batch.id;
  });
  await storing.time(async () => {
    await prepareMany(count, (at) => post(`/batches/${id}/files/${at}`, bytesOf(at)));
    await post(`/batches/${id}/send`);
  });
  const releasing = new Meter(server);
  await releasing.time(() =>
    waitFor(async () => {
      const batch = await findBatch(stack.database, HOST, id);
      return batch.state === 'released' && batch.files === count;
    }, 'every file to be a document'),
  );
  return {
    rows: [
      {
        work: `Batch of ${count} × 200 kB, seconds`,
        talon: planning.seconds + storing.seconds,
        goal: { atMost: 20, aim: 8 },
      },
      { work: '… the plan alone, seconds', talon: planning.seconds },
      { work: '… its release afterwards, seconds', talon: releasing.seconds },
    ],
    notes: [cpuNote('A file uploaded into a batch', storing, count)],
  };
}
