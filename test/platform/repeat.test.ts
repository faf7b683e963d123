import { mock } from 'node:test';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import t from 'tap';
import { createLogger } from '../../services/platform/service/logging.ts';
import { repeat, Rest } from '../../services/platform/service/repeat.ts';
import { createWakeUp } from '../../services/platform/service/wake-up.ts';
import { waitFor } from '../support/wait.ts';

const log = createLogger('test');
log.level = 'silent';

/** Chores whose runs last until the test ends them. The clock stands still until it is moved. */
function startChores(t, pauses: Record<string, number>) {
  mock.timers.enable({ apis: ['setTimeout'] });
  const started: string[] = [];
  const runs = Object.fromEntries(
    Object.keys(pauses).map((name) => [name, Promise.withResolvers<void>()]),
  );
  const stops = Object.entries(pauses).map(([name, everyMs]) =>
    repeat({ name, everyMs, run: () => (started.push(name), runs[name].promise) }, log),
  );
  t.teardown(async () => {
    const stopped = Promise.all(stops.map((stop) => stop()));
    for (const { resolve } of Object.values(runs)) resolve();
    await stopped;
    mock.timers.reset();
  });
  return { runs, stops, startedSoFar: () => nextTurn().then(() => started.join(' ')) };
}

await t.test(
  'chores that fall due together run one after another, also past a failure',
  async (t) => {
    const { runs, startedSoFar } = startChores(t, { a: 60_000, b: 60_000, c: 60_000 });
    t.equal(await startedSoFar(), 'a');
    runs.a.resolve();
    t.equal(await startedSoFar(), 'a b');
    runs.b.reject(new Error('down'));
    t.equal(await startedSoFar(), 'a b c');
  },
);

await t.test('a chore that hangs holds up the next for 50 ms', async (t) => {
  const { startedSoFar } = startChores(t, { hanging: 60_000, next: 60_000 });
  await startedSoFar();
  mock.timers.tick(49);
  t.equal(await startedSoFar(), 'hanging');
  mock.timers.tick(1);
  t.equal(await startedSoFar(), 'hanging next');
});

await t.test('a listener neither waits for a turn nor takes one', async (t) => {
  const { runs, startedSoFar } = startChores(t, { a: 60_000, listener: 10, b: 60_000 });
  t.equal(await startedSoFar(), 'listener a');
  runs.a.resolve();
  t.equal(await startedSoFar(), 'listener a b');
});

await t.test('a chore that is stopped while it waits for its turn does not run', async (t) => {
  const { runs, stops, startedSoFar } = startChores(t, { a: 60_000, b: 60_000 });
  await startedSoFar();
  const stopped = stops[1]();
  runs.a.resolve();
  t.equal(await startedSoFar(), 'a');
  await stopped;
});

await t.test('a chore rests until it is woken or stopped, and misses no signal', async (t) => {
  const wakeUp = createWakeUp();
  let runs = 0;
  function run() {
    runs += 1;
    // Work arrives just after the second run has looked for it.
    if (runs === 2) wakeUp.signal();
    return Promise.resolve(new Rest(3_600_000, wakeUp));
  }
  const stop = repeat({ name: 'resting', everyMs: 1, run }, log);
  await sleep(30);
  t.equal(runs, 1);
  wakeUp.signal();
  await waitFor(() => runs === 3, 'a run for each signal');
  await stop();
  t.equal(runs, 3);
});
