import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { $ } from 'execa';
import type { Test } from 'tap';
import { SYSTEM_MIB } from '../../../infra/docker/sizing.ts';
import { LARGE } from '../../support/deliveries.ts';
import { download, sha256 } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, disturbedSince, docker, WORKERS } from '../operator/docker.ts';
import { inMegabytes, openStackMemory, totalOf } from '../operator/stack-memory.ts';
import { SITE } from '../rig/layout.ts';
import type { Step } from './step.ts';

const TRACKS = [
  'Lantern Cartel - Paper Moons',
  'Velvet Abacus - Low Tide',
  'The Tin Herons - Copper Rain',
];
const DEADLINE_MS = 840_000;

/** Full HD in a codec that Telegram does not play, so that each worker has to encode it. */
async function serveHeavyVideo(t: Test) {
  const { stdout } = await $({ encoding: 'buffer' })`ffmpeg -v error -f lavfi
    -i testsrc2=size=1920x1080:rate=25:duration=4 -f lavfi -i sine=duration=4
    -c:v mpeg4 -q:v 5 -c:a libmp3lame -f matroska -`;
  const server = createServer((_, response) =>
    response.writeHead(200, { 'content-type': 'video/x-matroska' }).end(stdout),
  );
  await once(server.listen(8088, SITE.address), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return `http://${SITE.host}:8088/heavy.mkv`;
}

async function everySlotIsTaken() {
  const query =
    'exec 3<>/dev/tcp/127.0.0.1/9464; printf "GET /metrics HTTP/1.0\\r\\n\\r\\n" >&3; cat <&3';
  const metrics = await Promise.all(
    WORKERS.map((name) => docker(['exec', `talon-${name}`, 'bash', '-c', query])),
  );
  return metrics.join('\n').match(/^talon_worker_jobs_running{.*} 1$/gm)?.length === 6;
}

export const mediaLoad: Step = {
  promise: 'documents arrive under full media load, within 2 GB and with nothing killed',
  async run(t, { layout }) {
    const memory = openStackMemory(layout);
    await memory.limit((2_048 - SYSTEM_MIB) * 2 ** 20);
    const [before, videoUrl] = [await containers(), await serveHeavyVideo(t)];
    const office = await openOffice();
    const chats = await Promise.all(TRACKS.map(() => office.bindAccount()));

    await Promise.all(
      chats.map(async (chat, at) => {
        await chat.send(`${videoUrl}?v=${chat.telegramId}`);
        await chat.send(`/track ${TRACKS[at]}`);
      }),
    );
    const hasBoth = async ({ messages }) => {
      const all = await messages();
      return all.some(({ video }) => video?.height === 720) && all.some(({ audio }) => audio);
    };
    const allArrived = async () => (await Promise.all(chats.map(hasBoth))).every(Boolean);
    await waitFor(everySlotIsTaken, 'three videos and three tracks at once', 120_000);

    let [loaded, peak, delivered] = [true, await memory.bytes(), 0];
    const meanwhile = async (work: () => Promise<void>) => {
      while (loaded) await Promise.all([work(), sleep(3_000)]);
    };
    await Promise.all([
      waitFor(allArrived, 'the videos and tracks', DEADLINE_MS).finally(() => (loaded = false)),
      meanwhile(async () => {
        const now = await memory.bytes();
        if (totalOf(now) > totalOf(peak)) peak = now;
      }),
      meanwhile(async () => {
        const { document, url } = await office.linked(LARGE);
        if (sha256(await download(url)) !== sha256(document.bytes)) t.fail('a document is damaged');
        if (loaded) delivered++;
      }),
    ]);

    t.comment(`The most seen at once: ${inMegabytes(peak)}`);
    t.ok(delivered > 0, `${delivered} documents arrived before the last video or track`);
    t.equal(totalOf(await memory.kills()), 0, 'no process was killed for memory');
    t.same(await disturbedSince(before), [], 'no container restarted');
  },
};
