import { sql } from 'slonik';
import t from 'tap';
import { ask } from '../bot/telegram.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { cancelOf } from './media/rig.ts';

t.setTimeout(300_000);

// With no worker, nothing follows these links.
const ASKED = ['https://videos.example/clip.mp4', '/track Lantern Cartel – Paper Moons'];

t.test('with `who: nobody` not even a client may, or is told of it', async (t) => {
  const stack = await startStack(t, { policies: { media: { who: 'nobody' } } });
  const { chat } = await stack.boundClient();
  for (const text of ASKED) t.notOk(cancelOf(await ask(chat, text)), text);
  t.notOk(await stack.database.exists(sql.unsafe`select from media_requests`));
  t.notMatch((await ask(chat, '/help')).text, '/track');
});

const dir = await temporaryDir(heldBy(t));
const policies = { media: { who: 'everyone' } };
const STRANGER = 77;
let port: number;

t.test('with `who: everyone` a stranger may fetch', async (t) => {
  const stack = await startStack(t, { dir, policies });
  port = Number(new URL(stack.publicUrl).port);
  const stranger = stack.chat(STRANGER);
  for (const text of ASKED) t.ok(cancelOf(await ask(stranger, text)), text);
  t.match((await ask(stranger, '/help')).text, '/track');
});

t.test('switched off, media ends the open requests and is offered no more', async (t) => {
  const stack = await startStack(t, { dir, port, policies, mediaOff: true });
  t.notOk(stack.pids.redis, 'no Redis runs');
  const stranger = stack.chat(STRANGER);
  const apologies = async () =>
    (await stranger.messages()).filter(({ text }) => /switched off/.test(text ?? ''));
  await waitFor(async () => (await apologies()).length === ASKED.length, 'both apologies');
  t.notOk((await stranger.messages()).some(cancelOf), 'no status is left');

  t.match((await ask(stranger, ASKED[0])).text, /^I do not open links/);
  for (const text of ['/help', ASKED[1], '/settings']) {
    t.notMatch((await ask(stranger, text)).text, /track|video/i, text);
  }
  t.notMatch(await stack.metrics('bot'), /talon_media_/);
  const status = JSON.stringify((await stack.api.get('/status')).body);
  t.match(status, /postgres/);
  t.notMatch(status, /redis/i);
});
