import { once } from 'node:events';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import t from 'tap';
import { cookieFile } from '../../services/worker/cookies.ts';
import { download } from '../../services/worker/tools/download.ts';
import { audioFormats, videoFormats } from '../../services/worker/tools/formats.ts';
import { runYtDlp } from '../../services/worker/tools/yt-dlp.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { waitFor } from '../support/wait.ts';
import { startWorkers } from './queues.ts';

const { stack, redis, queues, video, workerSettings } = await startWorkers(t, {
  media: { hostMemoryMiB: 6_144 },
  policies: { media: { maxSize: '4MB', keptJobs: { count: 5 } } },
});

async function contextFor(t, cookies?: string): Promise<any> {
  return {
    signal: new AbortController().signal,
    workDir: await temporaryDir(heldBy(t)),
    limits: { maxBytes: 500e6, maxDurationSeconds: 60 },
    niceness: 0,
    ytDlp: { ...(await workerSettings()).ytDlp, cookies },
    report() {},
  };
}

await t.test('the chosen format fits, plays, and comes over HTTP', async (t) => {
  const context = await contextFor(t);
  const url = stack.siteUrl('/video.mp4');
  const picture = (format_id, vcodec, height, filesize, more = {}) => ({
    ...{ format_id, url, ext: 'mp4', vcodec, acodec: 'none', height, filesize },
    ...more,
  });
  const formats = [
    picture('360', 'avc1.4d401e', 360, 10e6),
    picture('720', 'avc1.4d401f', 720, 30e6),
    picture('1080', 'avc1.640028', 1080, 90e6),
    picture('vp9', 'vp9', 1080, 20e6),
    picture('rtmp', 'avc1.640028', 1080, 5e6, { protocol: 'rtmp' }),
    { format_id: 'aac', url, ext: 'm4a', vcodec: 'none', acodec: 'mp4a.40.2', filesize: 3e6 },
    { format_id: 'opus', url, ext: 'webm', vcodec: 'none', acodec: 'opus', filesize: 4e6 },
  ];
  const info = { id: 'a', title: 'a', extractor: 'generic', extractor_key: 'Generic', formats };
  await writeFile(join(context.workDir, 'info.json'), JSON.stringify(info));
  const chosen = async (choice) => {
    const options = [...choice, '--load-info-json', 'info.json', '--print', 'format_id'];
    return (await runYtDlp({ options, target: url }, context)).trim();
  };
  t.equal(await chosen(videoFormats(1080, 50e6, 500e6)), '720+aac');
  t.equal(await chosen(videoFormats(480, 50e6, 500e6)), '360+aac');
  t.equal(await chosen(videoFormats(1080, 1e6, 500e6)), '1080+aac', 'none fits: it will be a link');
  t.equal(await chosen(audioFormats(50e6)), 'aac');
});

await t.test('cookies open a private video, and no copy of them stays', async (t) => {
  const context = await contextFor(
    t,
    cookieFile.parse('127.0.0.1\tFALSE\t/\tFALSE\t0\tmember\tyes'),
  );
  const formats = videoFormats(720, 50e6, 500e6);
  const { files } = await download({ url: stack.siteUrl('/private'), formats }, context);
  const entries = await readdir(context.workDir, { recursive: true, withFileTypes: true });
  const left = entries.filter((entry) => entry.isFile());
  t.same(
    left.map(({ parentPath, name }) => join(parentPath, name)),
    files,
  );
});

await t.test('a segment is judged by the guard as a link is', async (t) => {
  let connections = 0;
  const server = createServer((socket) => void (connections++, socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  const { port } = server.address() as AddressInfo;
  const job = await video(`/redirected-segment.m3u8?to=http://127.0.0.1:${port}/part.ts`);
  t.has(await job.result(), { reason: 'forbidden-address' });
  t.equal(connections, 0);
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

await t.test('ended jobs are kept within the limit, and no command was refused', async (t) => {
  t.equal(await queues.video.getCompletedCount(), 5);
  t.same(await redis.call('acl', 'log'), []);
});

await t.test('the worker goes on by itself once Redis is back', async (t) => {
  const { worker } = stack.pids;
  await stack.stop('redis');
  await stack.start('redis');
  t.has(await (await video('/video.mp4')).result(), { kind: 'done' });
  t.equal(stack.pids.worker, worker);
});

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
