import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'bullmq';
import { sql } from 'slonik';
import t from 'tap';
import { QUEUE_PREFIX, RESULT_FILE } from '../../services/domain/media/job.ts';
import { startRig } from '../e2e/media/rig.ts';
import { DONE } from '../e2e/media/untrusted-results.ts';

t.setTimeout(300_000);
const rig = await startRig(t, { workers: 2 });
const { stack, telegram, until } = rig;
const chat = await rig.client();

async function leave(holder: string, jobId: string, content: string) {
  const folder = join(stack.spoolDir(holder), jobId);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, RESULT_FILE), content);
  return folder;
}
const contentOf = async ({ video }) => String(await rig.bytesOf(video));

await t.test("the bot finds the second worker's file too", async (t) => {
  await stack.stop('worker');
  t.match((await rig.fetched(chat, '/video.mp4')).video, { duration: 3, thumbnail: {} });
  await stack.stop('worker-2');
});

// From here on the test does the workers' part.
let work: (jobId: string) => Promise<unknown>;
const worker = new Worker('video', ({ data }) => work(data.fetchId).then(() => DONE), {
  connection: rig.redis,
  prefix: QUEUE_PREFIX,
});
t.teardown(() => worker.close(true));

await t.test("a file that one worker plants for another's job is not sent", async (t) => {
  let jobs = 0;
  work = async (jobId) => {
    if (++jobs === 1) await leave('worker', jobId, 'planted');
    await leave('worker-2', jobId, `try ${jobs}`);
  };
  t.equal(await contentOf(await rig.fetched(chat, '/planted')), 'try 2');
  t.match(await stack.logs('bot'), 'two workers offer a result');
});

await t.test('once the bot has a result, no worker changes what is sent', async (t) => {
  work = (jobId) => leave('worker', jobId, 'the first');
  await telegram.fault({ method: 'sendVideo', answer: 502 });
  const sent = await rig.request(chat, stack.siteUrl('/changed'));
  const waiting = sql.unsafe`
    select job_id from media_fetches join media_requests on fetch_id = media_fetches.id
    where failures > 0
  `;
  const jobId = await until(() => stack.database.maybeOneFirst(waiting), 'a failed upload');
  for (const holder of ['worker', 'worker-2']) await leave(holder, jobId, 'a later one');
  await telegram.clearFaults();
  t.equal(await contentOf(await sent.end()), 'the first');
});

await t.test('every spool is swept', async (t) => {
  const folders = await Promise.all(
    ['bot', 'worker', 'worker-2'].map((holder) => leave(holder, randomUUID(), 'x')),
  );
  for (const folder of folders) await utimes(folder, 0, 0);
  await t.resolves(until(() => !folders.some(existsSync), 'the sweep'));
});
