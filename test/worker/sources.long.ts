import { once } from 'node:events';
import { readdir, readFile, stat } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { packagePath } from '../../services/platform/package-path.ts';
import { cookieFile } from '../../services/worker/cookies.ts';
import { download } from '../../services/worker/tools/download.ts';
import { videoFormats } from '../../services/worker/tools/formats.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { waitFor } from '../support/wait.ts';
import { startWorkers } from './queues.ts';

const { stack, redis, queues, add, video, workerSettings } = await startWorkers(t, {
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

await t.test("an operator's own version of yt-dlp can impersonate too", async (t) => {
  const venv = await temporaryDir(heldBy(t));
  const { stdout: version } = await execa((await workerSettings()).ytDlp.path, ['--version']);
  await execa('sh', [packagePath('infra/docker/base/yt-dlp.sh'), venv, version]);
  const { stdout } = await execa(join(venv, 'bin/yt-dlp'), ['--list-impersonate-targets']);
  t.match(stdout, /^Chrome.* curl_cffi$/m);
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

await t.test('a long download without a length is not taken for radio', async (t) => {
  t.has(await (await video('/radio?speed=4&seconds=14')).result(), { kind: 'done', format: 'mp3' });
});

await t.test('a file without a size that arrives as fast as it plays is no radio', async (t) => {
  t.has(await (await video('/paced.mp3')).result(), { kind: 'done', format: 'mp3' });
});

await t.test('radio is live as a track too', async (t) => {
  const job = await add('music', { wanted: { url: stack.siteUrl('/radio') } });
  t.has(await job.result(), { reason: 'live' });
});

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
