import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import t from 'tap';
import { hashSecret } from '../../../services/platform/secrets.ts';
import { createFormats } from '../../../services/platform/text/formats.ts';
import { call, postJson } from '../../support/api.ts';
import { addDocument, buttonsOf, LARGE, tapForLink } from '../../support/deliveries.ts';
import { addParcel, AS_BUNDLES, recallAll } from '../../support/parcels.ts';
import { startStack } from '../../support/stack.ts';
import { claimed, download, page, range, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { bundles } from './bundles.ts';
import { clientWords } from './client-words.ts';

const timeZone = 'Asia/Vladivostok';
const stack = await startStack(t, {
  office: { timeZone },
  policies: { links: { reissueLimit: { count: 3 }, lease: '1m' } },
});
const { code, chat, telegramId } = await stack.boundClient({ language_code: 'en' });
const FILE = AS_BUNDLES ? 'archive' : 'file';
const states = async (document: any) => (await document.links()).map(({ state }: any) => state);
const simulator = (path: string, json: object) => postJson(stack.simulatorUrl + path, json);
const messageNow = async (id: number) =>
  (await chat.messages()).find(({ message_id }) => message_id === id);

await t.test(
  'rule 1: without the right there is no link, and no hint that the document exists',
  async (t) => {
    const document = await addDocument(stack, code);
    const stranger = stack.chat(42);
    await stranger.send('/start', { language_code: 'en' });
    const neighbour = (await stack.boundClient({ language_code: 'en' })).chat;
    const answers = new Set<string>();
    for (const asker of [stranger, neighbour]) {
      for (const id of [document.id, randomUUID(), "' or 1=1 --", '']) {
        for (const data of [`doc:${id}`, `new:${id}`, `cut:${id}:1`]) {
          answers.add((await asker.tap(1, data)).messages[0].text);
        }
      }
      answers.add((await asker.send(`/start new_${document.id}`)).messages[0].text);
      await asker.tap(1, `got:${document.id}`);
    }
    t.match([...answers], [/not available to you/]);
    t.equal(answers.size, 1);
    t.same(await document.links(), []);
    t.same(await document.events('confirmed'), []);
    t.match(await document.events('refused'), {
      length: 2,
      0: { reason: 'no-right', account: 42 },
    });

    const group = { id: -5, type: 'group' };
    await simulator(`/users/${telegramId}/taps`, {
      message_id: 1,
      data: `doc:${document.id}`,
      chat: group,
    });
    t.same(await document.links(), [], 'nor does its owner get one in a group');
  },
);

await t.test('rule 2: a token is 32 letters and digits, and only its hash is stored', async (t) => {
  const document = await addParcel(stack, code);
  t.same(await document.links(), [], 'no link is made before the tap');
  const { url } = await tapForLink(chat, `doc:${document.key}`);
  const token = url.slice(`${stack.publicUrl}/d/`.length);
  t.match(token, /^[0-9A-Za-z]{32}$/);
  const row = await stack.database.one(sql.unsafe`
    select encode(token_hash, 'hex') as hash, links::text as whole
    from links where document_id = ${document.id}
  `);
  t.equal(row.hash, hashSecret(token));
  t.notMatch(row.whole, token);
});

await t.test(
  'rule 3: a new link revokes the old one, and the database allows only one',
  async (t) => {
    const document = await addParcel(stack, code);
    const first = await tapForLink(chat, `doc:${document.key}`);
    await chat.send(`/start new_${document.key}`);
    const [older, newer] = await document.links();
    t.same([older.state, newer.state, newer.previous], ['revoked', 'free', older.id]);
    t.match(await document.events('reissued'), [
      { previousLink: older.id, expiresAt: newer.expiresAt },
    ]);
    t.equal((await page(first.url)).status, 410);
    await t.rejects(
      stack.database.query(sql.unsafe`update links set revoked_at = null where id = ${older.id}`),
      {
        constraint: 'links_one_live',
      },
    );
  },
);

await t.test(
  'rule 3: while a link is busy the bot asks first; a reissue then cuts the transfer',
  async (t) => {
    const document = await addParcel(stack, code, LARGE);
    const running = await visit(await claimed((await tapForLink(chat, `doc:${document.key}`)).url));
    // The document's own notice may come at the same time.
    const questionAfter = async (data: string) =>
      (await chat.tap(1, data)).messages.find(({ text }) =>
        text.includes('being downloaded right now'),
      );
    const question = await questionAfter(`new:${document.key}`);
    t.same(await states(document), ['busy']);

    const [{ callback_data: agree }] = buttonsOf(question);
    const { url } = await tapForLink(chat, agree);
    t.match(await document.journalled('interrupted'), [{ reason: 'revoked' }]);
    t.ok((await running.read()).broken);

    const later = await visit(await claimed(url));
    t.ok(await questionAfter(agree), 'the old answer cuts nothing else');
    t.ok((await later.bytes()).equals(document.bytes));
  },
);

await t.test('rule 3: a recall and an unbinding end attempts, running or spent', async (t) => {
  for (const reason of ['recalled', 'unbound']) {
    const client = await stack.boundClient();
    const [large, small] = [
      await addParcel(stack, client.code, LARGE),
      await addParcel(stack, client.code),
    ];
    const running = await visit(
      await claimed((await tapForLink(client.chat, `doc:${large.key}`)).url),
    );
    const spentUrl = await claimed((await tapForLink(client.chat, `doc:${small.key}`)).url);
    await page(spentUrl);

    if (reason === 'unbound')
      await stack.api.delete(`/clients/${client.code}/accounts/${client.telegramId}`);
    else for (const { id } of [large, small]) await stack.api.post(`/documents/${id}/recall`);
    t.equal((await page(spentUrl, range(1))).status, 410);
    t.match(await large.journalled('interrupted'), [{ reason: 'revoked' }]);
    t.ok((await running.read()).broken);
    t.match(await large.events('revoked'), [{ reason }]);
    await client.chat.tap(1, `new:${large.key}`);
    t.same([await states(large), await states(small)], [['revoked'], ['spent']]);
  }
});

await t.test('rule 3: a tap that races a recall leaves no live link', async (t) => {
  for (let round = 0; round < 20; round++) {
    const document = await addParcel(stack, code, 10);
    await Promise.all([
      chat.tap(1, `doc:${document.key}`),
      stack.api.post(`/documents/${document.id}/recall`),
    ]);
    t.notOk((await states(document)).includes('free'));
  }
});

await t.test(
  'rule 4: simultaneous taps cannot pass the limit, and staff are told once',
  async (t) => {
    const staff = stack.chat(77);
    const invitation = await stack.api.post('/staff/invitations', {
      name: 'Front desk',
      role: 'sender',
    });
    await staff.send(`/start ${invitation.body.code}`, { language_code: 'en' });

    const document = await addParcel(stack, code, 100, 'Limit <b>.pdf');
    const before = (await chat.messages()).length;
    await Promise.all(Array.from({ length: 10 }, () => chat.tap(1, `new:${document.key}`)));
    t.same(await states(document), ['revoked', 'revoked', 'revoked', 'free']);
    const refusals = (await chat.messages())
      .slice(before)
      .filter(({ text }) => /contact the office/.test(text));
    t.equal(refusals.length, 6);
    t.match(await document.events('refused'), { length: 1, 0: { reason: 'reissue-limit' } });
    await waitFor(
      async () => (await staff.messages()).at(-1).text.includes(document.documents[0].name),
      'word to staff',
    );
    await tapForLink(chat, `doc:${(await addParcel(stack, code)).key}`);
  },
);

await t.test(
  'rule 4: the same update three times at once gives one new link, which works',
  async (t) => {
    const document = await addParcel(stack, code);
    await tapForLink(chat, `doc:${document.key}`);
    const update = {
      update_id: 900_000_001,
      callback_query: {
        id: 'one-and-the-same',
        from: { id: telegramId, is_bot: false, first_name: 'Client' },
        message: { message_id: 1, date: 1, chat: { id: telegramId, type: 'private' } },
        chat_instance: '1',
        data: `new:${document.key}`,
      },
    };
    const secret = { 'x-telegram-bot-api-secret-token': stack.webhookSecret };
    const deliver = async () =>
      (await postJson(`${stack.publicUrl}/telegram/webhook`, update, secret)).status;
    t.same(await Promise.all([deliver(), deliver(), deliver()]), [200, 200, 200]);
    t.equal(await deliver(), 200);
    t.same(await states(document), ['revoked', 'free']);
    const { url } = (await chat.messages()).flatMap(buttonsOf).findLast((button) => button.url);
    t.same(await download(url), document.bytes);
  },
);

await t.test(
  'rule 4: a link whose message was not delivered is sent again, without counting',
  async (t) => {
    const client = await stack.boundClient();
    const document = await addParcel(stack, client.code);
    await document.journalled('notified');
    await simulator('/faults', {
      answer: 502,
      method: 'sendMessage',
      chatId: client.telegramId,
      times: 2,
    });
    t.equal((await client.chat.tap(1, `doc:${document.key}`)).status, 503);
    await waitFor(
      async () => (await client.chat.messages()).flatMap(buttonsOf).some(({ url }) => url),
      'the link',
    );
    for (let reissues = 0; reissues < 4; reissues++)
      await client.chat.tap(1, `new:${document.key}`);
    t.same(
      await states(document),
      ['revoked', 'revoked', 'revoked', 'free'],
      'one for the three tries, and three more',
    );
    await call(`${stack.simulatorUrl}/faults`, { method: 'DELETE' });
  },
);

await t.test('rule 5: the message states the terms, in the time of the office', async (t) => {
  const name = 'Акт_№1 <b> & [x]';
  const document = await addParcel(stack, code, 100, name);
  const { url, message } = await tapForLink(chat, `doc:${document.key}`);
  const [{ expiresAt }] = await document.links();
  const until = createFormats('en', timeZone).time(new Date(expiresAt));
  const hour = String((new Date(expiresAt).getUTCHours() + 10) % 24).padStart(2, '0');
  t.match(until, `${hour}:${expiresAt.slice(14, 16)} GMT+10`);
  t.same(message.text.split('\n'), [
    document.name,
    AS_BUNDLES ? `3 documents · ${document.bytes.length} B` : '100 B',
    '',
    `The link works for 24 hours, until ${until}. It opens once, and a broken download may be ` +
      'retried 3 times. “New link” brings another.',
  ]);
  t.equal(buttonsOf(message).filter((button) => button.url).length, 1);
  t.match(buttonsOf(message)[1], { text: 'New link', callback_data: `new:${document.key}` });
  const { text } = await page(url);
  t.match(text, until);
  t.match(text, `<h1>Акт_№1 ${AS_BUNDLES ? '_b_ &amp; [x].zip' : '&lt;b&gt; &amp; [x]'}</h1>`);
});

await t.test(
  'rule 5: an account that reads Russian gets the message and the page in Russian',
  async (t) => {
    const client = await stack.boundClient({ language_code: 'ru' });
    const { url, message } = await tapForLink(
      client.chat,
      `doc:${(await addParcel(stack, client.code)).key}`,
    );
    t.match(message.text, /24 часа, до .* GMT\+10\..*повторить 3 раза\./);
    t.match((await page(url)).text, /<html lang="ru">.*Скачать/s);
  },
);

await t.test(
  'rules 5, 19: the message says when the file was sent; only a tap confirms it',
  async (t) => {
    const document = await addParcel(stack, code);
    const { url, message } = await tapForLink(chat, `doc:${document.key}`);
    const confirm = () => chat.tap(message.message_id, `got:${document.key}`);
    t.match((await confirm()).answer.text, `download the ${FILE} first`);

    await download(url);
    const edited = await waitFor(async () => {
      const now = await messageNow(message.message_id);
      return now.text !== message.text && now;
    }, 'the edit');
    const [{ sentAt }] = await document.links();
    t.match(
      edited.text,
      `The server sent the whole ${FILE} on ${createFormats('en', timeZone).time(new Date(sentAt))}.`,
    );
    t.same(
      buttonsOf(edited).map(({ text }) => text),
      ['New link', 'I received it'],
    );
    t.same(await document.events('confirmed'), []);

    await Promise.all([confirm(), confirm()]);
    t.equal((await document.events('confirmed')).length, 1);
    t.match((await messageNow(message.message_id)).text, 'You have confirmed');
  },
);

await t.test('a recall takes the Download button off the message', async (t) => {
  const document = await addParcel(stack, code);
  const { message } = await tapForLink(chat, `doc:${document.key}`);
  await recallAll(stack, document);
  await waitFor(
    async () => /has withdrawn/.test((await messageNow(message.message_id)).text),
    'the edit',
  );
  t.same(buttonsOf(await messageNow(message.message_id)), []);
});

await t.test('each account of a client has a link of its own', async (t) => {
  const colleague = stack.chat(88);
  await colleague.send(
    `/start ${(await stack.api.post(`/clients/${code}/invitations`)).body.code}`,
  );
  const document = await addParcel(stack, code);
  const links = [
    await tapForLink(chat, `doc:${document.key}`),
    await tapForLink(colleague, `doc:${document.key}`),
  ];
  for (const { url } of links) t.same(await download(url), document.bytes);
});

// These two make their own documents and bundles, so a second pass would only repeat them.
if (!AS_BUNDLES) {
  await clientWords(t, stack);
  await bundles(t, stack);
}

await t.test('rule 18: events carry who, what and under which policy', async (t) => {
  const document = await addParcel(stack, code);
  const { url } = await tapForLink(chat, `doc:${document.key}`);
  const from = {
    from: '127.0.3.4',
    headers: { 'user-agent': 'Phone/1', 'x-real-ip': '192.0.2.1' },
  };
  await page(await claimed(url, from), from);
  await document.journalled('sent');
  const [issued, ...rest] = (await document.events()).filter(({ link }) => link);
  const common = {
    client: code,
    account: telegramId,
    document: document.id,
    policyHash: /^\w{16}$/,
  };
  t.match(issued, {
    ...common,
    type: 'issued',
    tokenPrefix: hashSecret(url.slice(-32)).slice(0, 8),
  });
  const ofAttempt = {
    ...common,
    attempt: rest[0].attempt,
    address: '127.0.3.4',
    userAgent: 'Phone/1',
  };
  t.match(rest[0].attempt, /^[\w-]{36}$/);
  t.match(
    rest,
    ['claimed', 'spent', 'sent'].map((type) => ({ ...ofAttempt, type })),
  );

  await stack.database.query(sql.unsafe`update events set address = null, user_agent = null`);
  t.same(
    (await document.events()).filter(({ link }) => link).map(({ id }) => id),
    [issued, ...rest].map(({ id }) => id),
  );
});
