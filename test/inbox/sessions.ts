import { sql } from 'slonik';
import type { Test } from 'tap';
import { hashSecret } from '../../services/platform/secrets.ts';
import type { Stack } from '../support/stack.ts';
import { askForSignInLink, createInboxVisitor, signInFromBot } from '../support/web-inbox.ts';

export async function checkSessions(t: Test, stack: Stack) {
  const { publicUrl, api, database } = stack;
  const newVisitor = () => createInboxVisitor(publicUrl);

  await t.test('a robot cannot use up a sign-in link, and one browser can', async (t) => {
    const { chat, code } = await stack.boundClient();
    await api.upload(code, 'VAT return.pdf', 'bytes');
    const front = await newVisitor().open();
    t.match(front, { status: 200, text: `/${stack.botUsername}?start=web` });
    const url = await askForSignInLink(chat, '/start web');
    for (const method of ['GET', 'HEAD']) {
      const { status, headers, text } = await newVisitor().open(url, { method });
      t.same([status, headers['set-cookie']], [200, undefined]);
      t.notMatch(text, /Example Client|VAT return/);
    }

    const visitors = Array.from({ length: 6 }, newVisitor);
    const forms = await Promise.all(visitors.map(async (v) => (await v.open(url)).form('Open')));
    const answers = await Promise.all(visitors.map((visitor, i) => visitor.submit(forms[i])));
    t.same(answers.map(({ status }) => status).sort(), [303, 410, 410, 410, 410, 410]);
    const won = answers.findIndex(({ status }) => status === 303);
    t.match(answers[won].headers['set-cookie'], [/; Path=\/my; HttpOnly; SameSite=Lax$/]);
    t.match((await visitors[won].open()).text, 'VAT return.pdf');

    const doubleTap = newVisitor();
    await doubleTap.submit(forms[won]);
    t.same(doubleTap.cookies, visitors[won].cookies, 'a double tap leads to the same session');
    t.equal((await doubleTap.open(url)).location, `${publicUrl}/my`, 'and so does the used link');
    const { events } = (await api.get(`/journal?client=${code}`)).body;
    t.match(
      events.filter(({ type }) => type === 'inbox-opened'),
      { length: 1, 0: { account: chat.telegramId, address: '127.0.0.1' } },
    );
  });

  await t.test('a sign-in link and a session each run out', async (t) => {
    const { chat } = await stack.boundClient();
    const url = await askForSignInLink(chat);
    await database.query(sql.unsafe`update inbox_sign_in_links set expires_at = now()`);
    t.match(await newVisitor().submit({ action: url, fields: {} }), {
      status: 410,
      text: 'has expired',
    });

    for (const column of ['idle_until', 'expires_at']) {
      const visitor = await signInFromBot(publicUrl, chat);
      const isThis = sql.fragment`secret_hash = decode(${hashSecret(visitor.cookies.get('talon-inbox')!)}, 'hex')`;
      await database.query(
        sql.unsafe`update inbox_sessions set idle_until = now() + '5m' where ${isThis}`,
      );
      t.ok(await visitor.isSignedIn());
      t.ok(
        await database.exists(sql.unsafe`
          select from inbox_sessions where ${isThis} and idle_until > now() + '25m'
            and expires_at between now() + '230m' and now() + '4h'
        `),
        'a request puts off the idle limit alone',
      );
      await database.query(
        sql.unsafe`update inbox_sessions set ${sql.identifier([column])} = now() where ${isThis}`,
      );
      t.match((await visitor.open()).text, 'Your session has ended', column);
    }
  });

  await t.test('signing out ends the session, and another site cannot do it', async (t) => {
    const { chat } = await stack.boundClient();
    const visitor = await signInFromBot(publicUrl, chat);
    const signOut = (await visitor.open()).form('Sign out');
    const othersToken = (await (await signInFromBot(publicUrl, chat)).open()).form(
      'Sign out',
    ).fields;
    for (const [fields, headers] of [
      [{ token: '' }, {}],
      [othersToken, {}],
      [{}, { origin: 'https://elsewhere.example' }],
      [{}, { 'sec-fetch-site': 'same-site' }],
    ]) {
      t.equal((await visitor.submit(signOut, fields, headers)).status, 403);
    }
    t.ok(await visitor.isSignedIn());
    const secret = visitor.cookies.get('talon-inbox')!;
    t.match(
      (await visitor.open((await visitor.submit(signOut)).location)).text,
      'You have signed out',
    );
    visitor.cookies.set('talon-inbox', secret);
    t.notOk(await visitor.isSignedIn(), 'a copy of the cookie is worth nothing');
  });

  await t.test('an unbinding ends sessions and sign-in links for good', async (t) => {
    const { chat, code, telegramId } = await stack.boundClient();
    const visitor = await signInFromBot(publicUrl, chat);
    const unused = await askForSignInLink(chat);
    await api.delete(`/clients/${code}/accounts/${telegramId}`);
    t.notOk(await visitor.isSignedIn());
    t.match((await chat.send('/web')).messages.at(-1).text, 'invitation');
    await chat.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);
    t.notOk(await visitor.isSignedIn());
    t.equal((await newVisitor().open(unused)).status, 410);
  });

  await t.test(
    'the language is the browser’s, then the account’s, then the one picked',
    async (t) => {
      const stranger = newVisitor();
      t.match(
        (await stranger.open('/my', { headers: { 'accept-language': 'ru' } })).text,
        'Ваши документы',
      );
      await stranger.open('/my?lang=ru');
      t.match((await stranger.open()).text, 'Ваши документы');

      const { chat } = await stack.boundClient({ language_code: 'ru' });
      const visitor = await signInFromBot(publicUrl, chat);
      const english = (await visitor.open('/my?q=x')).form('English');
      t.equal((await visitor.submit(english)).location, `${publicUrl}/my?q=x&lang=en`);
      t.match((await visitor.open()).text, 'My documents');
      t.match((await chat.send('/documents')).messages.at(-1).text, 'My documents');
      for (const back of ['//elsewhere.example', '/my/../console', '/my?\r\nx: y', '/my?я']) {
        t.equal((await visitor.submit(english, { back })).location, `${publicUrl}/my`);
      }
    },
  );
}
