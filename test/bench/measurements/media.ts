import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { QueueEvents } from 'bullmq';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { sql } from 'slonik';
import { installYtDlp } from '../../../infra/local/media.ts';
import { QUEUE_PREFIX } from '../../../services/domain/media/job.ts';
import { cancelOf } from '../../e2e/media/rig.ts';
import type { Chat } from '../../support/chat.ts';
import { tapForLink } from '../../support/deliveries.ts';
import { temporaryDir } from '../../support/lifetime.ts';
import type { StackOptions } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { percentile, type Report } from '../report.ts';
import { addDocuments, noticesSent, prepareMany, SERVER_CORE, type Rig } from '../rig.ts';

/** Three workers at the priorities that ship. */
export const MEDIA_STACK: StackOptions = { media: { workers: 3, yields: true } };

const QUEUED_TRACKS = 20;
const VIDEOS_PER_ROUND = 4;
/** Well under the bot's flood limit for one account. */
const UPDATES_PER_ACCOUNT = 20;
const PATIENCE_MS = 300_000;

async function timed(work: () => Promise<unknown>) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Keeps the music queue filled with tracks that are really found, and never from the cache. */
function trackLoad({ stack }: Rig) {
  const chats: Chat[] = [];
  const open = (): Promise<number> =>
    stack.database.oneFirst(
      sql.unsafe`select count(*) from media_fetches where queue = 'music' and result is null`,
    );
  return {
    async topUp() {
      for (let missing = QUEUED_TRACKS - (await open()); missing > 0; missing--) {
        const { chat } = await stack.boundClient();
        const name = `Lantern Cartel – Paper Moons (feat. Guest ${chats.push(chat)})`;
        const [status] = (await chat.send(`/track ${name}`)).messages;
        if (!cancelOf(status)) throw new Error(`A track was not queued: ${status.text}`);
      }
    },
    async cancel() {
      for (const chat of chats) {
        const status = (await chat.messages()).find(cancelOf);
        if (status) await chat.tap(status.message_id, cancelOf(status)!);
      }
      const idle = async () => {
        const workers = Object.keys(stack.pids).filter((name) => name.startsWith('worker'));
        const metrics = await Promise.all(workers.map(stack.metrics));
        return !/jobs_running\{queue="music".*\} [1-9]/.test(metrics.join('\n'));
      };
      await waitFor(async () => (await open()) === 0 && idle(), 'idle workers', PATIENCE_MS);
    },
  };
}

export async function media(rig: Rig): Promise<Report> {
  const { stack, quick, held } = rig;
  const [rounds, megabytes] = quick ? [1, 1] : [6, 10];
  const redis = new Redis(stack.redisUrl, { maxRetriesPerRequest: null });
  held.defer(() => redis.disconnect());
  const events = new QueueEvents('video', { connection: redis, prefix: QUEUE_PREFIX });
  held.defer(() => events.close());
  await events.waitUntilReady();

  let videos = 0;
  const videoUrl = (number: number) => stack.siteUrl(`/large.mp4?mb=${megabytes}&n=${number}`);

  async function video() {
    const { chat } = await stack.boundClient();
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const [startMs, wholeMs] = await Promise.all([
      timed(() => once(events, 'active', { signal })),
      timed(async () => {
        await chat.send(videoUrl(++videos));
        for (; ; await sleep(10, undefined, { signal })) {
          const messages = await chat.messages();
          if (messages.some((message) => message.video)) return;
          if (!messages.some(cancelOf)) throw new Error(`No video: ${messages.at(-1).text}`);
        }
      }),
    ]);
    return { startMs, wholeMs };
  }

  const [ytDlp, cwd] = [await installYtDlp(), await temporaryDir(held)];
  const run = execa({ cwd });
  const pinned = ['taskset', '-c', SERVER_CORE];
  const bareVideo = () =>
    timed(async () => {
      await run`${pinned} ${ytDlp} --ignore-config --proxy= -q --force-overwrites -o in.mp4 ${videoUrl(0)}`;
      await run`${pinned} ffmpeg -nostdin -y -i in.mp4 -c copy -movflags +faststart out.mp4`;
      await run`${pinned} ffmpeg -nostdin -y -i in.mp4 -frames:v 1 -vf scale=320:-2 out.jpg`;
    });

  // The first round warms up. Then come half of the idle rounds, the loaded ones, and the rest.
  const half = Math.ceil(rounds / 2);
  const readers = await prepareMany(1 + 2 * half + rounds, async () => {
    const { code, chat } = await stack.boundClient();
    return { chat, documents: await addDocuments(stack, code, UPDATES_PER_ACCOUNT, 1000) };
  });
  await noticesSent(stack);

  async function measure(count: number, before: () => Promise<unknown>) {
    const times = { start: [] as number[], whole: [] as number[], link: [] as number[] };
    for (const { chat, documents } of readers.splice(0, count)) {
      await before();
      for (const { id } of documents) {
        times.link.push(await timed(() => tapForLink(chat, `doc:${id}`)));
      }
      for (let done = 0; done < VIDEOS_PER_ROUND; done++) {
        const { startMs, wholeMs } = await video();
        times.start.push(startMs);
        times.whole.push(wholeMs);
      }
    }
    return times;
  }

  const bareMs: number[] = [];
  const timeBare = async () => bareMs.push(await bareVideo());
  const tracks = trackLoad(rig);
  await measure(1, bareVideo);
  const first = await measure(half, timeBare);
  const loaded = await measure(rounds, tracks.topUp);
  await tracks.cancel();
  const last = await measure(half, timeBare);
  const idle = (kind: keyof typeof first) => percentile([...first[kind], ...last[kind]], 50);

  const hitsMs: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const { chat } = await stack.boundClient();
    const hit = async () => {
      const { messages } = await chat.send(videoUrl(videos));
      if (!messages[0]?.video) throw new Error('A repeat was not answered from the cache');
    };
    for (let count = 0; count < UPDATES_PER_ACCOUNT; count++) hitsMs.push(await timed(hit));
  }

  const behindTracks = (work: string, kind: keyof typeof first) => ({
    work: `${work} with ${QUEUED_TRACKS} tracks queued, p50, ms`,
    talon: percentile(loaded[kind], 50),
    plain: idle(kind),
    goal: { atMost: 1.2 },
  });
  return {
    rows: [
      behindTracks("A video's start", 'start'),
      behindTracks('A whole video', 'whole'),
      behindTracks('Tap to link', 'link'),
      {
        work: `A video of ${megabytes} MB, link to chat, p50, ms`,
        talon: idle('whole'),
        plain: percentile(bareMs, 50),
        goal: { atMost: 1.2 },
      },
      ...[50, 99].map((percent) => ({
        work: `A cache hit, p${percent}, ms`,
        talon: percentile(hitsMs, percent),
        goal: { atMost: 100 },
      })),
    ],
    notes: [
      'With tracks queued, the yardstick is the same work with none.',
      'For a video from link to chat, it is the bare yt-dlp and ffmpeg commands.',
    ],
  };
}
