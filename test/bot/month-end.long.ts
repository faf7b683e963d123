import t from 'tap';
import { startStack } from '../support/stack.ts';
import { monthEnd } from './month-end.ts';

const stack = await startStack(t, { paced: true });

t.test("2,000 documents reach 300 chats within Telegram's rates", async (t) => {
  const calls = await monthEnd(t, stack, { documents: 2_000, chats: 300 });
  const times = calls.map(({ at }) => Date.parse(at));
  const busiest = Math.max(...times.map((a) => times.filter((b) => b >= a && b < a + 1000).length));
  t.ok(busiest <= 30, `${busiest} calls in the busiest second`);
  t.ok(calls.filter(({ status }) => status === 429).length <= 6, 'no 429 but those ordered');
  t.comment(`${calls.length} calls in ${times.at(-1) - times[0]} ms`);
});
