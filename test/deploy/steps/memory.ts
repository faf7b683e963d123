import { setTimeout as sleep } from 'node:timers/promises';
import type { Test } from 'tap';
import { waitFor } from '../../support/wait.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, WORKERS } from '../operator/docker.ts';
import { inMegabytes, openStackMemory, totalOf } from '../operator/stack-memory.ts';
import type { Layout } from '../rig/layout.ts';
import type { Step } from './step.ts';

const MEDIA = ['egress', 'redis', ...WORKERS];
/** By then the services have closed the connections and dropped the garbage of their start. */
const REST_AFTER_MS = 90_000;
const SAMPLES = 5;

async function restsWithin(t: Test, layout: Layout, limitBytes: number) {
  const starts = Object.values(await containers()).map(({ State }) => Date.parse(State.StartedAt));
  await sleep(Math.max(0, Math.max(...starts) + REST_AFTER_MS - Date.now()));
  // The median, as a health check's processes may fall into any one sample.
  const samples: Record<string, number>[] = [];
  while (samples.length < SAMPLES) {
    samples.push(await openStackMemory(layout).bytes());
    await sleep(2_000);
  }
  const usage = samples.sort((a, b) => totalOf(a) - totalOf(b))[Math.floor(SAMPLES / 2)];
  t.comment(inMegabytes(usage));
  t.ok(
    Object.values(usage).every((bytes) => bytes > 0),
    'every container was measured',
  );
  t.ok(totalOf(usage) <= limitBytes, `the whole stack is within ${limitBytes / 1e6} MB`);
  for (const [name, { HostConfig, State, RestartCount }] of Object.entries(await containers())) {
    t.same(
      { limited: HostConfig.Memory > 0, killed: State.OOMKilled, restarts: RestartCount },
      { limited: true, killed: false, restarts: 0 },
      name,
    );
  }
}

const mediaContainers = async () =>
  Object.keys(await containers())
    .filter((name) => MEDIA.includes(name))
    .sort();

export const memory: Step = {
  promise: 'the stack rests within 550 MB, and within 400 MB with media switched off',
  onlyMeasures: true,
  async run(t, { layout, pulumi }) {
    await restsWithin(t, layout, 550e6);

    await pulumi.configure({ media: false });
    await pulumi.up();
    t.same(await mediaContainers(), [], 'no container runs for media');
    await restsWithin(t, layout, 400e6);
    const { api, chat } = await openOffice();
    const { messages } = await chat.send('https://videos.example.net/video.mp4');
    t.match(messages[0].text, 'I do not open links');
    const status = await waitFor(async () => {
      const text = JSON.stringify((await api.get('/status')).body);
      return /All \d+ answer/.test(text) && text;
    }, 'a status that misses no service');
    t.notMatch(status, /redis/i);

    await pulumi.configure({ media: true });
    await pulumi.up();
    t.same(await mediaContainers(), MEDIA, 'switched on again, they are back');
  },
};
