import { setImmediate as nextTurn } from 'node:timers/promises';
import { mock } from 'node:test';
import t from 'tap';
import { createRounds } from '../../../services/domain/links/storage/group-commit.ts';

/** Rounds that answer everything, and the work of each. The clock stands still until it is moved. */
function recordedRounds(t) {
  mock.timers.enable({ apis: ['setTimeout'] });
  t.teardown(() => mock.timers.reset());
  const rounds: string[][] = [];
  const submit = createRounds<string>((entries) => {
    rounds.push(entries.map(({ work }) => work));
    for (const { work, resolve } of entries) resolve(work);
    return Promise.resolve();
  });
  return { rounds, submit };
}

const settle = async () => {
  for (let turn = 0; turn < 5; turn++) await nextTurn();
};

await t.test('a client that is alone waits for nobody', async (t) => {
  const { rounds, submit } = recordedRounds(t);
  for (const step of ['page', 'claim', 'file']) t.equal(await submit(step), step);
  t.same(rounds, [['page'], ['claim'], ['file']]);
});

await t.test('clients that shared a round share the next, however they straggle', async (t) => {
  const { rounds, submit } = recordedRounds(t);
  await Promise.all([submit('a'), submit('b')]);
  await settle();
  const early = [submit('a again'), submit('a heartbeat', 'unhurried')];
  await settle();
  t.equal(rounds.length, 1, 'unhurried work does not stand in for a client');
  await Promise.all([...early, submit('b again')]);
  t.same(rounds[1], ['a again', 'a heartbeat', 'b again']);
});

await t.test('a client that does not come back is waited for once, and briefly', async (t) => {
  const { rounds, submit } = recordedRounds(t);
  await Promise.all([submit('a'), submit('b')]);
  await settle();
  const second = submit('second');
  await settle();
  mock.timers.tick(8);
  await second;
  await submit('third');
  t.same(rounds.slice(1), [['second'], ['third']]);
});

await t.test('a failed round fails its work, and later work gets a round of its own', async (t) => {
  let isDown = true;
  const submit = createRounds<string>(async (entries) => {
    await nextTurn();
    if (isDown) throw new Error('down');
    for (const { work, resolve } of entries) resolve(work);
  });
  await Promise.all(['a', 'b'].map((work) => t.rejects(submit(work), /down/)));
  isDown = false;
  t.equal(await submit('c'), 'c');
});
