import { sql } from 'slonik';
import { buttonsOf, sendingOf } from '../../support/deliveries.ts';
import { say, send, tap, type BotRequest } from './bot-request.ts';
import type { Caller } from './callers.ts';
import type { Case } from './surface.ts';
import type { World } from './world.ts';

const LISTED = '"doc:';
const LINKED = '/d/';
const ONLY_TEXT = 'I pass on only the files';
/** A page that begins in the far future, and so holds the newest documents. */
const FIRST_PAGE = `o:9000000000000000:00000000-0000-4000-8000-000000000000`;

/** What any Telegram account may try. */
export function accountCases(world: World): Record<string, Case<BotRequest>> {
  const { stack, make, own, others } = world;
  const clientAccount = Number(own.account);

  /** A message of the bot's in the caller's chat, for a button to sit on. */
  async function answerTo({ telegramId }: Caller, text: string) {
    return (await stack.chat(telegramId!).send(text)).messages.at(-1);
  }
  const tapAfter =
    (text: string, data: string, success: string): Case<BotRequest> =>
    async (_, caller) =>
      tap(data, success, (await answerTo(caller, text)).message_id);

  async function invited(
    caller: Caller,
    accept: (code: string) => BotRequest | Promise<BotRequest>,
    invitee = {},
  ) {
    const { code: client } = await make.post('/clients', { code: make.unique('new'), name: 'New' });
    const request = await accept((await make.invitation(client, invitee)).code);
    const thenDelete = `/clients/${client}/accounts/${caller.telegramId}`;
    return { ...request, success: 'Welcome!', thenDelete };
  }

  return {
    'inbox /documents': () => say('/documents', LISTED),
    'inbox tap inbox': () => tap('inbox', LISTED),
    'inbox tap list': tapAfter('/help', `list:${FIRST_PAGE}`, LISTED),
    'inbox tap find': tapAfter('example', `find:${FIRST_PAGE}`, LISTED),
    'inbox tap part': tapAfter('/help', `part:o:9000000000000000:${own.document}`, LISTED),
    'inbox tap sending': () => tap(`sending:${own.sending}`, LISTED),
    async 'notices tap which'() {
      const document = await make.document(own.client);
      await make.collect(clientAccount, document);
      await make.post(`/documents/${document}/recall`);
      await world.settled();
      return tap(`which:${document}`, 'has withdrawn a document: ');
    },
    'inbox message:text': () => say('example', LISTED),
    'web-inbox /web': () => say('/web', '/my/sign-in/'),
    'web-inbox tap web': () => tap('web', '/my/sign-in/'),
    'web-inbox /start': () => say('/start web', '/my/sign-in/'),

    'links tap doc': () => tap(`doc:${own.document}`, LINKED),
    'links tap all': async () => tap(`all:${await sendingOf(stack, own.document)}`, LINKED),
    'links tap new': () => tap(`new:${own.document}`, LINKED),
    'links tap cut': () => tap(`cut:${own.document}:1`, LINKED),
    'links tap got': () => tap(`got:${own.document}`, 'Thank you'),
    'links /start': () => say(`/start new_${own.document}`, LINKED),
    async 'links tap doc, for other accounts'() {
      const document = await make.document(own.client);
      await make.post(`/documents/${document}/accounts`, { accounts: [world.sharedAccount] });
      return tap(`doc:${document}`, LINKED);
    },
    'links tap all, of another client': async () =>
      tap(`all:${await sendingOf(stack, others.document)}`, LINKED),
    'links tap doc, of another client': () => tap(`doc:${others.document}`, LINKED),

    'leaving /leave': () => say('/leave', 'leave:yes'),
    'leaving tap leave:page': tapAfter('/help', 'leave:page:0', 'leave:yes'),
    'leaving tap leave:ask': tapAfter('/help', `leave:ask:${own.clientId}`, 'leave:yes'),
    'leaving tap leave:no': tapAfter('/help', 'leave:no', 'Nothing was changed'),
    async 'leaving tap leave:yes'(_, caller) {
      const { id, code } = await make.post('/clients', { code: make.unique('new'), name: 'New' });
      await make.account(code, undefined, clientAccount);
      const boundMicros = await stack.database.oneFirst(sql.unsafe`
        select (extract(epoch from created_at) * 1e6)::bigint from bindings where client_id = ${id}
      `);
      const { message_id } = await answerTo(caller, '/help');
      return tap(`leave:yes:${id}:${boundMicros}`, 'You are disconnected', message_id);
    },

    'invitations /start': (_, caller) => invited(caller, (code) => say(`/start ${code}`)),
    'invitations message:text': (_, caller) => invited(caller, (code) => say(code)),
    'invitations message:contact'(_, caller) {
      // A shared number accepts every invitation that waits for it, so each has its own.
      const phone = `+79126${make.unique('').padStart(6, '0')}`;
      return invited(
        caller,
        async (code) => {
          await answerTo(caller, `/start ${code}`);
          return send({ contact: { phone_number: phone, user_id: caller.telegramId } });
        },
        { phone },
      );
    },

    // The stack has no worker, so a request only ever waits in its queue.
    'media /track': () => say('/track Artist – Title', '"cancel:'),
    'media message:text': () => say('https://video.example/clip', '"cancel:'),
    async 'media tap cancel'(_, caller) {
      const [button] = buttonsOf(await answerTo(caller, '/track Artist – Encore'));
      // Only a tap that cancels nothing is answered with words.
      return tap(button?.callback_data ?? 'cancel:1', '[null,');
    },
    'media /settings': () => say('/settings', '"set:'),
    'media tap set:quality': tapAfter('/help', 'set:quality:480', '✓ 480p'),
    'media tap set:keep': tapAfter('/help', 'set:keep:audio', '✓ Sound only'),
    'media tap set:captions': tapAfter('/help', 'set:captions:false', '✓ No caption'),

    'language tap language:ru': tapAfter('/language', 'language:ru', 'буду писать по-русски'),
    'language tap language:en': tapAfter('/language', 'language:en', 'write in English'),
    'language /language': () => say('/language en', 'write in English'),
    'help /help': () => say('/help', 'I hand out documents'),
    'help message:text': () => say('/nothing', 'I do not know that command'),
    'help message': () => send({ location: { latitude: 0, longitude: 0 } }, ONLY_TEXT),
    'help message, with a link pasted back': () =>
      say(`${stack.publicUrl}/d/${'a'.repeat(32)}`, 'That is a private link'),
    'help callback_query': () => tap('nothing', 'This button no longer works'),
    ...Object.fromEntries(
      [
        ...['pinned_message', 'message_auto_delete_timer_changed'],
        ...['chat_background_set', 'write_access_allowed'],
      ].map((kind) => [
        `help message:${kind}`,
        () => send({ [kind]: { message_id: 1 } }, ONLY_TEXT),
      ]),
    ),
  };
}
