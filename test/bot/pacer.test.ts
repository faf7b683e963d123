import t from 'tap';
import { createPacer } from '../../services/platform/telegram/pacer.ts';

const running = new AbortController().signal;
const reply = (pacer, chat_id: number) =>
  pacer.watchReplies(async () => ({ ok: true, result: true }), 'sendMessage', { chat_id });

/** Whether a turn is given without waiting. */
async function isFree(pacer, chatId: number) {
  const stopping = new AbortController();
  const turn = pacer.turn(chatId, stopping.signal);
  stopping.abort();
  return turn;
}

t.test('notices give way to replies, to one another and to a 429', async (t) => {
  let nowMs = 0;
  t.capture(performance, 'now', () => nowMs);
  const pacer = createPacer({ paced: true });

  t.ok(await pacer.turn(1, running));
  t.notOk(await isFree(pacer, 2), 'twenty a second overall');
  nowMs = 900;
  t.notOk(await isFree(pacer, 1), 'one a second to a chat');
  t.ok(await isFree(pacer, 2));

  nowMs = 2_000;
  for (let n = 0; n < 10; n++) t.has(await reply(pacer, 3), { ok: true });
  nowMs = 2_400;
  t.notOk(await isFree(pacer, 4), 'ten replies took half a second');
  nowMs = 2_500;
  t.ok(await isFree(pacer, 4));

  pacer.pause(5, 60_000);
  nowMs = 7_000;
  t.notOk(await isFree(pacer, 6));
  nowMs = 8_000;
  t.notOk(await isFree(pacer, 5), 'the chat waits in full');
  t.ok(await isFree(pacer, 6), 'others do not');
});
