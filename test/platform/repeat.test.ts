import { mock } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { createLogger } from '../../services/platform/service/logging.ts';
import { repeat } from '../../services/platform/service/repeat.ts';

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
