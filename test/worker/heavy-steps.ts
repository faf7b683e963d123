import { randomUUID } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { execa } from 'execa';
import { Registry } from 'prom-client';
import type { Test } from 'tap';
import { QUEUE_PREFIX, videoJob } from '../../services/domain/media/job.ts';
import { createMetrics } from '../../services/worker/metrics.ts';
import { serveQueue } from '../../services/worker/serve-queue.ts';
import { workerSettings as schemaOfWorker } from '../../services/worker/settings.ts';
import { JobFailure } from '../../services/worker/tools/job-failure.ts';
import { writeSolver } from '../../services/worker/tools/solver.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { waitFor } from '../support/wait.ts';
import { inspect, type Workers } from './queues.ts';

/** The colours of the seven bars, as a player shows them. */
async function barsIn(file) {
  const args = ['-i', file, '-frames:v', '1', '-vf', 'scale=256:144,format=rgb24'];
  const { stdout } = await execa({ encoding: 'buffer' })`ffmpeg -v error ${args} -f rawvideo -`;
  const starts = [0, 1, 2, 3, 4, 5, 6].map((bar) => 3 * (256 * 40 + 46 + 28 * bar));
  return starts.flatMap((at) => [...stdout.subarray(at, at + 3)]);
}

/** The encoder and YouTube's solver. */
export async function heavySteps(t: Test, { stack, redis, video, workerSettings }: Workers) {
  await t.test(
    'an HLG or PQ clip and its thumbnail have the colours of the original',
    async (t) => {
      const original = await barsIn(stack.siteUrl('/bars.mp4'));
      for (const path of ['/bars-hlg.mp4', '/bars-pq.mp4']) {
        const job = await video(path);
        t.has(await job.result(), { kind: 'done' });
        for (const name of ['result', 'thumbnail.jpg']) {
          const colours = await barsIn(join(job.dir, name));
          const worst = Math.max(...colours.map((value, at) => Math.abs(value - original[at]!)));
          t.ok(worst <= 16, `${path}: its ${name} is off by ${worst} of 255`);
        }
        const { streams } = await inspect(join(job.dir, 'result'));
        t.has(streams[0], {
          pix_fmt: 'yuv420p',
          color_transfer: 'bt709',
          color_primaries: 'bt709',
        });
      }
    },
  );

  await t.test("an encoder waits for a track's solver, and a remux does not", async (t) => {
    // The solver's own program, which runs until its input ends.
    const context: any = { workDir: await temporaryDir(heldBy(t)), turnDir: stack.spoolDir() };
    const solving = execa((await writeSolver(context)).path, ['-']);
    t.teardown(() => void solving.stdin.end());
    const { ino } = await stat(stack.spoolDir());
    const locks = async () => (await readFile('/proc/locks', 'utf8')).split(`:${ino} `).length - 1;
    await waitFor(async () => (await locks()) === 1, 'the solver to take its turn');
    t.has(await (await video('/video.mp4')).result(), { kind: 'done' });
    const job = await video('/clip.webm');
    await waitFor(async () => (await locks()) === 2, 'the encoder to wait', 120_000);
    t.equal(await job.state(), 'active');
    solving.stdin.end();
    t.has(await job.result(), { kind: 'done' });
  });

  await t.test("yt-dlp's warning is counted and logged, though the job goes on", async (t) => {
    const [registry, logged] = [new Registry(), [] as object[]];
    const settings = schemaOfWorker.parse({
      ...(await workerSettings()),
      spoolDir: stack.spoolDir(),
    });
    const connection = redis.duplicate({ maxRetriesPerRequest: null });
    const queue = new Queue('own', { connection, prefix: QUEUE_PREFIX });
    const log: any = { warn: (fields) => logged.push(fields), info() {}, error() {} };
    const fetch = async (_, { warn }) => {
      warn('solver-killed');
      throw new JobFailure('gone');
    };
    const stop = serveQueue(
      { name: 'own' as any, slots: 1, schema: videoJob.pick({ fetchId: true }), fetch },
      { settings, redis: connection, metrics: createMetrics(registry, settings), log },
    );
    t.teardown(() => stop().then(() => connection.disconnect()));
    await queue.add('own', { fetchId: randomUUID() });
    await waitFor(() => queue.getCompletedCount(), 'the job');
    t.same(logged, [{ queue: 'own', warning: 'solver-killed' }]);
    t.match(await registry.metrics(), 'talon_worker_warnings_total{warning="solver-killed"} 1');
  });
}
