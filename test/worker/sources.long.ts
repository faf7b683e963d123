import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import t from 'tap';
import { waitFor } from '../support/wait.ts';
import { startWorkers } from './queues.ts';

const { redis, video } = await startWorkers(t, {
  media: { hostMemoryMiB: 6_144 },
  policies: { media: { maxSize: '4MB' } },
});

await t.test('links that differ in their query give different files', async (t) => {
  const jobs = [await video('/video.mp4?v=A'), await video('/video.mp4?v=B')];
  for (const job of jobs) t.has(await job.result(), { kind: 'done' });
  const [a, b] = await Promise.all(jobs.map(({ dir }) => readFile(join(dir, 'result'))));
  t.notOk(a!.equals(b!));
});

for (const [path, expected] of Object.entries({
  '/rotated.mp4': { width: 180, height: 320 },
  '/anamorphic.mp4': { width: 320, height: 180 },
  '/hls/master.m3u8': { width: 640, height: 360 },
})) {
  await t.test(`${path} has the size that a player shows`, async (t) => {
    t.has(await (await video(path)).result(), { ...expected, hasThumbnail: true });
  });
}

await t.test('the only format is fetched even if it does not fit Telegram', async (t) => {
  const job = await video('/large.mp4?mb=2', { fitBytes: 1e6 });
  t.has(await job.result(), { kind: 'done' });
  t.ok((await stat(join(job.dir, 'result'))).size > 1e6);
});

for (const [path, reason] of Object.entries({
  '/article': 'unsupported',
  '/private': 'private',
  '/gone': 'gone',
  '/broken': 'source-failed',
  '/long.mp4': 'too-long',
  '/large.mp4?mb=6': 'too-large',
  '/text.mp4': 'not-media',
  '/local-files.m3u8': 'unsupported',
})) {
  await t.test(`${path} fails as ${reason}, and leaves nothing`, async (t) => {
    const job = await video(path);
    t.has(await job.result(), { kind: 'failed', reason });
    t.same(await job.files(), []);
  });
}

await t.test('a larger host runs two videos at once; an emptied Redis ends both', async (t) => {
  const slow = () => video('/slow.mp4?seconds=600');
  const jobs = [await slow(), await slow(), await slow()];
  await Promise.all(jobs.slice(0, 2).map((job) => job.downloading()));
  t.equal(await jobs[2]!.state(), 'waiting');
  await redis.flushall();
  for (const job of jobs) {
    await waitFor(
      async () => (await job.files()).length + (await job.pids()).length === 0,
      'its end',
    );
  }
  t.has(await (await video('/video.mp4')).result(), { kind: 'done' });
});
