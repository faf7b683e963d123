import { mock } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { createGroupCommit } from '../../../services/domain/links/storage/group-commit.ts';

await t.test('work that arrives during a commit shares the next one', async (t) => {
  const groups: string[][] = [];
  const firstCommit = Promise.withResolvers<void>();
  const submit = createGroupCommit<string>(async (tasks) => {
    groups.push(tasks.map(({ work }) => work));
    await firstCommit.promise;
    for (const { work, resolve } of tasks) resolve(work);
  });
  const outcomes: Promise<unknown>[] = [];
  for (const work of ['a', 'b', 'c']) {
    outcomes.push(submit(work));
    await nextTurn();
  }
  firstCommit.resolve();
  t.same(await Promise.all(outcomes), ['a', 'b', 'c']);
  t.same(groups, [['a'], ['b', 'c']]);
});

/** Commits that answer everything, and the work of each. The clock stands still until it is moved. */
function recordedGroups(t) {
  mock.timers.enable({ apis: ['setTimeout'] });
  t.teardown(() => mock.timers.reset());
  const groups: string[][] = [];
  const submit = createGroupCommit<string>((tasks) => {
    groups.push(tasks.map(({ work }) => work));
    for (const { work, resolve } of tasks) resolve(work);
    return Promise.resolve();
  });
  return { groups, submit };
}

const settle = async () => {
  for (let turn = 0; turn < 5; turn++) await nextTurn();
};

await t.test('a browser that is alone waits for nobody', async (t) => {
  const { groups, submit } = recordedGroups(t);
  for (const step of ['page', 'claim', 'file']) t.equal(await submit(step), step);
  t.same(groups, [['page'], ['claim'], ['file']]);
});

await t.test('browsers that shared a commit share the next, however they straggle', async (t) => {
  const { groups, submit } = recordedGroups(t);
  await Promise.all([submit('a'), submit('b')]);
  await settle();
  const early = [submit('a again'), submit('a heartbeat', 'background')];
  await settle();
  t.equal(groups.length, 1, 'background work does not stand in for a browser');
  await Promise.all([...early, submit('b again')]);
  t.same(groups[1], ['a again', 'a heartbeat', 'b again']);
});

await t.test('among several browsers, background work waits for a commit to share', async (t) => {
  const { groups, submit } = recordedGroups(t);
  await Promise.all([submit('a'), submit('b')]);
  await settle();
  const close = submit('a close', 'background');
  await Promise.all([submit('a page', 'read'), submit('b page', 'read')]);
  await Promise.all([submit('a claim'), submit('b claim'), close]);
  t.same(groups.slice(1), [
    ['a page', 'b page'],
    ['a close', 'a claim', 'b claim'],
  ]);
});

await t.test('background work is committed though the browsers have left', async (t) => {
  const { groups, submit } = recordedGroups(t);
  await Promise.all([submit('a'), submit('b')]);
  await settle();
  const closes = [submit('a close', 'background'), submit('b close', 'background')];
  for (const delayMs of [6, 6]) mock.timers.tick(delayMs);
  await Promise.all(closes);
  await submit('a heartbeat', 'background');
  t.same(groups.slice(1), [['a close', 'b close'], ['a heartbeat']], 'the next waits for nobody');
});

await t.test('a browser that does not come back is waited for once, and briefly', async (t) => {
  const { groups, submit } = recordedGroups(t);
  await Promise.all([submit('a'), submit('b')]);
  await settle();
  const second = submit('second');
  await settle();
  mock.timers.tick(6);
  await second;
  await submit('third');
  t.same(groups.slice(1), [['second'], ['third']]);
});

await t.test('a crowd is waited for longer than a pair, but never above 48 ms', async (t) => {
  const { groups, submit } = recordedGroups(t);
  await Promise.all(Array.from({ length: 100 }, () => submit('crowd')));
  await settle();
  const first = submit('first');
  await settle();
  mock.timers.tick(47);
  await settle();
  const second = submit('second');
  mock.timers.tick(1);
  await Promise.all([first, second]);
  t.same(groups.slice(1), [['first', 'second']]);
});

await t.test('a full group waits for nobody', async (t) => {
  const { groups, submit } = recordedGroups(t);
  await Promise.all(Array.from({ length: 512 }, () => submit('crowd')));
  t.same(
    groups.map(({ length }) => length),
    [256, 256],
  );
});

await t.test('a failed commit fails its work, and later work is tried afresh', async (t) => {
  let isDown = true;
  const submit = createGroupCommit<string>(async (tasks) => {
    await nextTurn();
    if (isDown) throw new Error('down');
    for (const { work, resolve } of tasks) resolve(work);
  });
  await Promise.all(['a', 'b'].map((work) => t.rejects(submit(work), /down/)));
  isDown = false;
  t.equal(await submit('c'), 'c');
});
