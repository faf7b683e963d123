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
