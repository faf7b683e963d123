import { createHash, randomBytes } from 'node:crypto';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { choosingAccounts } from '../../bot/choosing-accounts.ts';
import { allSettled, beforeCommit, dataOf, press } from '../../bot/telegram.ts';
import { withoutNotices } from '../../support/answers.ts';
import { call, postJson } from '../../support/api.ts';
import { buttonsOf } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';
import { albums } from './albums.ts';

export async function staffInBot(t: Test, stack: Stack) {
  const { api } = stack;
  let members = 0;
  async function member(role: string, clients?: string[]) {
    const terms = { name: role, role, clients };
    const { staff, code } = (await api.post('/staff/invitations', terms)).body;
    const chat = stack.chat(7_000 + ++members);
    await chat.send(`/start ${code}`);
    return { ...chat, id: staff.id };
  }
  const said = ({ messages }) => messages.at(-1);
  async function address(chat, name: string, bytes = randomBytes(1_000), type = '') {
    const sent = await chat.sendFile(name, bytes, type);
    const confirmation = await press(chat, said(await chat.send('007')), /^007 /);
    return { confirmation, sent };
  }
  const stored = async (name: string) =>
    (await api.get('/documents')).body.documents.filter((each) => each.name === name);

  const sender = await member('sender');
  await api.post('/clients', { code: '007', name: 'ООО "Ромашка" <b>' });
  const other = (await api.post('/clients', { code: '0071', name: 'Example Other' })).body;

  await t.test('a file is stored only on a confirmation that names it, and once', async (t) => {
    const [name, bytes] = ['Счёт №7, ООО "Ромашка" 100%.pdf', randomBytes(300_000)];
    const { confirmation } = await address(sender, name, bytes, 'application/x-example');
    t.match(confirmation.text, `File: ${name}`);
    t.match(confirmation.text, 'Client: ООО "Ромашка" <b>\nCode: 007\n');
    t.same(await stored(name), []);

    const done = await Promise.all([1, 2, 3].map(() => press(sender, confirmation, /^Send/)));
    await sender.redeliver(3);
    t.match(done[0].text, /✓ Sent/);
    const documents = await stored(name);
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    t.equal(documents.length, 1);
    t.has(documents[0], { client: '007', sha256, mediaType: 'application/x-example' });
    const { events } = (await api.get(`/journal?document=${documents[0].id}`)).body;
    t.has(events, [{ type: 'document-added', actor: `staff:${sender.id}` }]);

    const next = said(await sender.sendFile('next.pdf', 'x'));
    t.match(buttonsOf(next)[0].text, /^007 /, 'the recent client is offered');
    t.match((await press(sender, next, /Cancel/)).text, /Nothing was sent/);
  });

  await t.test("a file that Telegram gives no real type gets its name's", async (t) => {
    const { confirmation } = await address(
      sender,
      'untyped.pdf',
      undefined,
      'application/octet-stream',
    );
    await press(sender, confirmation, /^Send/);
    t.has(await stored('untyped.pdf'), [{ mediaType: 'application/pdf' }]);
  });

  await t.test('a forged, stale, foreign or expired button sends nothing', async (t) => {
    const { confirmation } = await address(sender, 'guarded.pdf');
    const send: string = dataOf(confirmation, /^Send/);
    await sender.tap(confirmation.message_id, send.replace(/[^:]+$/, other.id));
    await (await member('admin')).tap(1, send);
    await stack.chat(7_900).tap(1, send);

    await api.post(`/staff/${sender.id}/role`, { role: 'viewer' });
    t.match((await sender.tap(confirmation.message_id, send)).answer.text, /role/);
    t.match(said(await sender.sendFile('viewer.pdf', 'x')).text, /role/);
    await api.post(`/staff/${sender.id}/role`, { role: 'sender' });

    await sender.tap(
      confirmation.message_id,
      send.replace('send', 'pick').replace(/[^:]+$/, other.id),
    );
    await sender.tap(confirmation.message_id, send);
    await sender.tap(confirmation.message_id, send.replace('send', 'pick'));
    await stack.database.query(sql.unsafe`update drafts set expires_at = now()`);
    t.match(said(await sender.tap(confirmation.message_id, send)).text, /out of date/);
    t.same(await stored('guarded.pdf'), []);
  });

  await t.test('25 MB gets the limit and the way round it, and the bot goes on', async (t) => {
    const refused = await sender.sendFile('scans.zip', Buffer.alloc(25_000_000));
    t.equal(refused.status, 200);
    t.match(said(refused).text, /25 MB.*only 20 MB.*console.*\/login/);
    const photo = [{ file_id: 'a', file_unique_id: 'a', width: 1, height: 1 }];
    const { body } = await postJson(`${stack.simulatorUrl}/users/${sender.telegramId}/messages`, {
      photo,
    });
    t.match(said(withoutNotices(body)).text, /Send it as a file/);
    t.match(said(await sender.sendFile('empty.pdf', '')).text, /empty/);
    t.match(said(await sender.sendFile('../act.pdf', 'x')).text, /Rename it/);
  });

  await t.test('a file that Telegram has lost is reported without the bot token', async (t) => {
    const { confirmation } = await address(sender, 'lost.pdf');
    const fileId = await stack.database.oneFirst(
      sql.unsafe`select file_id from draft_files where name = 'lost.pdf'`,
    );
    await call(`${stack.simulatorUrl}/files/${fileId}`, { method: 'DELETE' });
    t.match((await press(sender, confirmation, /^Send/)).text, /^Not sent: Telegram/);
    t.same(await stored('lost.pdf'), []);
    const seen = JSON.stringify(await sender.messages()) + (await stack.logs());
    t.notOk(seen.includes(stack.botToken));
  });

  await albums(t, stack);

  await t.test('a limited member neither sees nor reaches another client', async (t) => {
    await api.upload('0071', 'recent.pdf', 'x');
    const limited = await member('sender', ['007']);
    const offer = said(await limited.sendFile('limited.pdf', 'x'));
    const pick = dataOf(offer, /^007 /);
    t.match(said(await limited.send('0071')).text, 'No client matches');
    const found = said(await limited.send('0'));
    for (const action of ['pick', 'send']) {
      await limited.tap(1, pick.replace('pick', action).replace(/[^:]+$/, other.id));
    }
    t.notMatch(JSON.stringify(await limited.messages()), /0071 ·|Example Other/);

    const confirmation = await press(limited, found, /^007 /);
    await api.post(`/staff/${limited.id}/clients`, { clients: ['0071'] });
    t.match((await press(limited, confirmation, /^Send/)).text, 'can no longer send');
    t.same(await stored('limited.pdf'), []);
  });

  for (const [what, change] of [
    ['a limit', sql.fragment`client_ids = '{}'`],
    ['a lesser role', sql.fragment`role = 'viewer'`],
    ['a removal', sql.fragment`removed_at = now()`],
  ] as const) {
    await t.test(`${what} that comes while the file is being fetched stops it`, async (t) => {
      const late = await member('sender');
      const { confirmation } = await address(late, 'late.pdf');
      const update = sql.unsafe`update staff set ${change} where id = ${late.id}`;
      const answer = await beforeCommit(stack, () => press(late, confirmation, /^Send/), update);
      t.match(answer.text, 'can no longer send');
      t.same(await stored('late.pdf'), []);
    });
  }

  await t.test('a file can be for chosen accounts', async (t) => {
    await choosingAccounts(t, stack, await member('admin'), sender.id);
    await allSettled(stack);
  });

  await t.test("a member who is also a client's account keeps the inbox", async (t) => {
    await sender.send(`/start ${(await api.post('/clients/007/invitations')).body.code}`);
    const offersDocument = (outcome) =>
      outcome.messages.flatMap(buttonsOf).some((button) => /^doc:/.test(button.callback_data));
    t.ok(offersDocument(await sender.send('счёт')));
    await sender.sendFile('waiting.pdf', 'x');
    t.ok(offersDocument(await sender.send('/documents')));
  });
}
