import { setImmediate as nextTurn } from 'node:timers/promises';
import t from 'tap';
import { inParallel } from '../../services/platform/in-parallel.js';

await t.test('a failure starts no more work, and waits for the work under way', async (t) => {
  const steps: string[] = [];
  async function work(item: string) {
    await nextTurn();
    if (item === 'bad') throw new Error('refused');
    await nextTurn();
    steps.push(item);
  }
  await inParallel(['slow', 'bad', 'later'], work, 2).catch(({ message }) => steps.push(message));
  t.same(steps, ['slow', 'refused']);
});
