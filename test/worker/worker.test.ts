import { once } from 'node:events';
import { mkdir, readFile, rm, stat, truncate, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import t from 'tap';
import { cancelKey } from '../../services/domain/media/job.ts';
import { waitFor } from '../support/wait.ts';
import { heavySteps } from './heavy-steps.ts';
import { inspect, startWorkers } from './queues.ts';

const workers = await startWorkers(t, {
  policies: { media: { maxSize: '2MB', spoolQuota: '20MB' } },
});
const { stack, redis, add, video, workerSettings } = workers;

const codecsOf = async (file) => (await inspect(file)).streams.map((s) => s.codec_name);

await t.test('an upright clip is remuxed, with its size, duration and thumbnail', async (t) => {
  const job = await video('/redirect?to=/portrait.mp4', { quality: 360 });
  const result = await job.result();
  t.has(result, { kind: 'done', format: 'mp4', width: 720, height: 1280, hasThumbnail: true });
  t.equal(Math.round(result.durationSeconds), 3);
  t.same(await job.files(), ['.', 'result', 'thumbnail.jpg']);
  const made = await readFile(join(job.dir, 'result'));
  t.ok(made.indexOf('moov') < made.indexOf('mdat'), 'the index comes first');
  t.ok(made.includes('crf=38.0'), "the picture is the source's own");
  const { streams } = await inspect(join(job.dir, 'thumbnail.jpg'));
  t.has(streams[0], { codec_name: 'mjpeg', width: 180, height: 320 });
});

await t.test('HLS gives the wanted quality, joined with its sound', async (t) => {
  const job = await video('/hls/master.m3u8', { quality: 180 });
  t.has(await job.result(), { kind: 'done', width: 320, height: 180 });
  t.same(await codecsOf(join(job.dir, 'result')), ['h264', 'aac']);
});

await t.test('what Telegram cannot play is re-encoded, at the wanted quality', async (t) => {
  const job = await video('/clip.webm', { quality: 90 });
  t.has(await job.result(), { kind: 'done', width: 160, height: 90 });
  t.same(await codecsOf(join(job.dir, 'result')), ['h264', 'aac']);
});

await t.test("a page's video can be had as audio", async (t) => {
  const job = await video('/page', { keep: 'audio' });
  t.match(await job.result(), { kind: 'done', format: 'm4a', title: 'Test pattern', width: null });
  t.same(await codecsOf(join(job.dir, 'result')), ['aac']);
});

await heavySteps(t, workers);

for (const [path, reason] of Object.entries({
  '/empty.mp4': 'empty',
  '/endless.mp4': 'too-large',
  '/live.m3u8': 'live',
  '/radio': 'live',
  '/playlist': 'playlist',
  '/local-files.mp4': 'not-media',
})) {
  await t.test(`${path} fails as ${reason}, and leaves nothing`, async (t) => {
    const job = await video(path);
    t.has(await job.result(), { kind: 'failed', reason });
    t.same(await job.files(), []);
  });
}

await t.test('a redirect to a port that the guard does not allow is not followed', async (t) => {
  let connections = 0;
  const server = createServer((socket) => void (connections++, socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  const { port } = server.address() as AddressInfo;
  const job = await video(`/redirect?to=http://127.0.0.1:${port}/video.mp4`);
  t.has(await job.result(), { reason: 'forbidden-address' });
  t.equal(connections, 0);
});

await t.test('text that looks like an option or a search is never run', async (t) => {
  for (const url of ['--version', 'ytsearch:anything']) {
    t.has(await (await video('/', { url })).result(), { reason: 'unsupported' });
  }
});

for (const holder of ['worker', 'bot']) {
  await t.test(`no job runs while the ${holder}'s spool takes the whole quota`, async (t) => {
    const dir = join(stack.spoolDir(holder), 'unsent');
    await mkdir(dir);
    t.teardown(() => rm(dir, { recursive: true }));
    await writeFile(join(dir, 'result'), '');
    await truncate(join(dir, 'result'), 21e6);
    const job = await video('/video.mp4');
    t.has(await job.result(), { reason: 'no-room' });
    t.same(await job.files(), []);
    t.equal((await stat(join(dir, 'result'))).size, 21e6);
  });
}

await t.test(
  "a running job's folders are the group's to clear, and all can measure them",
  async (t) => {
    const job = await video('/slow.mp4?seconds=600');
    await job.downloading();
    const found = await Promise.all((await job.files()).map((name) => stat(join(job.dir, name))));
    t.same(
      found.filter((each) => each.isDirectory()).map(({ mode }) => mode & 0o777),
      [0o775, 0o775, 0o775],
    );
    await redis.set(cancelKey(job.fetchId), 1);
    await job.result();
  },
);

await t.test("the worker's Redis user reaches its queues and nothing else", async (t) => {
  const settings = await workerSettings();
  const { redisPassword, documentKey, botToken, postgresPasswords } = stack.secrets;
  for (const secret of [
    redisPassword,
    documentKey,
    botToken,
    ...Object.values(postgresPasswords),
  ]) {
    t.notOk(JSON.stringify(settings).includes(secret));
  }
  const own = new Redis(settings.redisUrl);
  t.teardown(() => own.disconnect());
  t.equal(await own.exists(cancelKey('none')), 0);
  for (const command of [
    'get other',
    'scan 0',
    'keys *',
    'config get dir',
    'flushall',
    'select 1',
  ]) {
    const [name, ...args] = command.split(' ');
    await t.rejects(own.call(name!, ...args), /NOPERM/, command);
  }
});

await t.test(
  'a long job outlives a stopped and a killed worker, until it is cancelled',
  async (t) => {
    const job = await video('/slow.mp4?seconds=600');
    const noProcesses = () => waitFor(async () => (await job.pids()).length === 0, 'no processes');
    await job.downloading();
    await stack.stop('worker');
    t.equal(await job.state(), 'waiting', 'a worker that stops hands it back');
    t.same(await job.files(), []);
    await noProcesses();

    await stack.start('worker');
    await waitFor(async () => (await job.pids()).length > 0, 'the second run');
    await stack.stop('worker', 'SIGKILL');
    await noProcesses();
    const [, abandoned] = await job.files();

    await stack.start('worker');
    await waitFor(async () => (await job.pids()).length > 0, 'the third run', 120_000);
    t.notOk((await job.files()).includes(abandoned!), "the killed run's files are gone");
    await redis.set(cancelKey(job.fetchId), 1);
    t.has(await job.result(), { reason: 'cancelled' });
    t.same(await job.files(), []);
    await noProcesses();
  },
);

await t.test('a worker takes one track at a time, and never in a video slot', async (t) => {
  const slowTrack = () => add('music', { wanted: { url: stack.siteUrl('/slow.mp4?seconds=600') } });
  const [first, second] = [await slowTrack(), await slowTrack()];
  await waitFor(async () => (await first.state()) === 'active', 'the first track');
  t.has(await (await video('/video.mp4')).result(), { kind: 'done' });
  t.same([await first.state(), await second.state()], ['active', 'waiting']);
  for (const { fetchId } of [second, first]) await redis.set(cancelKey(fetchId), 1);
  for (const track of [first, second]) t.has(await track.result(), { reason: 'cancelled' });
});

await t.test('no log names a link', async (t) => {
  const logs = await stack.logs('worker');
  t.match(logs, 'job ended');
  t.notMatch(logs, /127\.0\.0\.1|\.mp4/);
});
