import { sql } from 'slonik';
import t from 'tap';
import { ask } from '../bot/telegram.ts';
import { startStack } from '../support/stack.ts';
import { cancelOf } from './media/rig.ts';

t.setTimeout(300_000);

// With no worker, nothing follows these links.
const ASKED = ['https://videos.example/clip.mp4', '/track Lantern Cartel – Paper Moons'];

t.test('with `who: everyone` a stranger may fetch', async (t) => {
  const stack = await startStack(t, { policies: { media: { who: 'everyone' } } });
  const stranger = stack.chat(77);
  for (const text of ASKED) t.ok(cancelOf(await ask(stranger, text)), text);
  t.match((await ask(stranger, '/help')).text, '/track');
});

t.test('with `who: nobody` not even a client may, or is told of it', async (t) => {
  const stack = await startStack(t, { policies: { media: { who: 'nobody' } } });
  const { chat } = await stack.boundClient();
  for (const text of ASKED) t.notOk(cancelOf(await ask(chat, text)), text);
  t.notOk(await stack.database.exists(sql.unsafe`select from media_requests`));
  t.notMatch((await ask(chat, '/help')).text, '/track');
});
