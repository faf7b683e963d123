import { randomUUID } from 'node:crypto';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { jobResult, QUEUE_PREFIX } from '../../services/domain/media/job.ts';
import { heldBy, type Lifetime } from '../support/lifetime.ts';
import { startStack, type StackOptions } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

const JOB_DEADLINE_MS = 120_000;

export async function inspect(file) {
  const args = ['-v', 'error', '-of', 'json', '-show_streams', '-show_format', file];
  return JSON.parse((await execa('ffprobe', args)).stdout);
}

export type Workers = Awaited<ReturnType<typeof startWorkers>>;

/** A stack with workers, in which the test takes the bot's place at the queues. */
export async function startWorkers(t: Lifetime, options: StackOptions = {}) {
  const held = heldBy(t);
  const stack = await startStack(t, { media: true, ...options });
  await stack.stop('bot');
  const redis = new Redis(stack.redisUrl).on('error', () => {});
  held.defer(() => redis.disconnect());
  const open = (name) =>
    new Queue(name, { connection: redis, prefix: QUEUE_PREFIX }).on('error', () => {});
  const queues = { video: open('video'), music: open('music') };

  async function add(name: keyof typeof queues, data: object) {
    const fetchId = randomUUID();
    const queue = queues[name];
    await queue.add(name, { fetchId, fitBytes: 50e6, ...data }, { jobId: fetchId });
    const dir = join(stack.spoolDir(), fetchId);
    const read = async () => (await queue.getJob(fetchId))!;
    return {
      fetchId,
      dir,
      read,
      state: () => queue.getJobState(fetchId),
      /** Every file and folder that the job has in the spool, its own folder as `.`. */
      files: () =>
        readdir(dir, { recursive: true }).then(
          (names) => ['.', ...names.sort()],
          () => [],
        ),
      /** The processes that work in its folder, even if that has been removed. */
      async pids() {
        const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
        const cwds = await Promise.all(
          pids.map((pid) => readlink(`/proc/${pid}/cwd`).catch(() => '')),
        );
        return pids.filter((_, index) => cwds[index]!.startsWith(dir));
      },
      downloading: () =>
        waitFor(
          async () => typeof ((await read()).progress as any).percent === 'number',
          'the download to begin',
          JOB_DEADLINE_MS,
        ),
      result: async (): Promise<any> =>
        jobResult.parse(
          await waitFor(async () => (await read()).returnvalue, 'the result', JOB_DEADLINE_MS),
        ),
    };
  }

  return {
    stack,
    redis,
    queues,
    add,
    video: (path: string, more = {}) =>
      add('video', { url: stack.siteUrl(path), keep: 'video', quality: 720, ...more }),
    async workerSettings() {
      const variables = (await readFile(`/proc/${stack.pids.worker}/environ`, 'utf8')).split('\0');
      const json = variables.find((text) => text.startsWith('TALON_SETTINGS='))!;
      return JSON.parse(json.slice(json.indexOf('=') + 1));
    },
  };
}
