import { sql } from 'slonik';
import type { Test } from 'tap';
import { oweBindingNotices } from '../../services/domain/notices/owe-binding-notices.ts';
import type { Stack } from '../support/stack.ts';
import { seedClients } from './seed.ts';
import { allSettled, ask, controls, invite, press } from './telegram.ts';

export async function bindingNotices(t: Test, stack: Stack) {
  const { api, chat, database } = stack;
  const telegram = controls(stack);
  const members = [];
  async function member(terms: object, user = {}) {
    const { staff, code } = (await api.post('/staff/invitations', { name: 'M', ...terms })).body;
    const own = chat(600 + members.push(staff.id));
    await own.send(`/start ${code}`, user);
    let seen = 1;
    /** What has come since the last look. */
    async function news(): Promise<string[]> {
      await allSettled(stack);
      const fresh = (await own.messages()).slice(seen);
      seen += fresh.length;
      return fresh.map(({ text }) => text);
    }
    return { ...own, id: staff.id, news };
  }
  const join = async (user: number, code: string) =>
    chat(user).send(`/start ${(await invite(stack, code)).code}`);
  /** Notices owed during `work` stay owed until it is over. */
  async function meanwhile(work: () => Promise<unknown>) {
    const setDelay = (delay: string) =>
      database.query(sql.unsafe`
        alter table notices alter due_at set default now() + ${sql.literalValue(delay)}::interval
      `);
    await setDelay('1 hour');
    await work();
    await setDelay('0');
    await database.query(sql.unsafe`update notices set due_at = now() where settled_at is null`);
  }

  await api.post('/clients', { code: 'theirs', name: 'Theirs' });
  await api.post('/clients', { code: 'told', name: 'ООО <b>Ромашка' });
  const admin = await member({ role: 'admin' });
  const viewer = await member({ role: 'viewer' }, { language_code: 'ru' });
  const limited = await member({ role: 'sender', clients: ['theirs'] });

  await t.test('those who reach the client see who came, and what to do', async (t) => {
    const terms = { name: 'Anna, director', phone: '+7 912 345 67 89' };
    const { code } = (await api.post('/clients/told/invitations', terms)).body;
    const from = { first_name: 'Аня', last_name: '<i>\nPhone', username: 'anna_example' };
    await telegram.post('/users/701/messages', { text: code, from });
    const contact = { phone_number: '79123456789', user_id: 701 };
    await telegram.post('/users/701/messages', { contact, from });
    const [text] = await admin.news();
    t.equal(
      text.split('\n\n')[1],
      `Client: ООО <b>Ромашка (told)
Connected: Аня <i> Phone
Telegram: @anna_example, id 701
Invited as: Anna, director
Phone confirmed: +79123456789`,
    );
    t.match(text, /wrong person\? Unbind/);
    t.match(await viewer.news(), [/Телефон подтверждён[^]*Попросите администратора/]);

    await press(chat(701), await ask(chat(701), '/leave'), /^Yes/);
    t.match(await admin.news(), [/^An account has left[^]*id 701\nInvited as: Anna/]);
    t.same(await limited.news(), []);
    await viewer.news();
  });

  await t.test('somebody who came and went before the message is still told of', async (t) => {
    await meanwhile(async () => {
      await join(702, 'told');
      await press(chat(702), await ask(chat(702), '/leave'), /^Yes/);
    });
    t.match(await admin.news(), [
      /^Accounts connected: 1\. Accounts that left: 1[^]*not checked.*\nNo longer connected/,
    ]);
    await viewer.news();
  });

  await t.test('a member who has lost the client meanwhile is not told; others are', async (t) => {
    const removed = await member({ role: 'sender' });
    await api.post('/clients', { code: 'orphan', name: 'Orphan', responsible: removed.id });
    await meanwhile(async () => {
      await join(703, 'theirs');
      await join(704, 'orphan');
      await api.post(`/staff/${limited.id}/clients`, { clients: ['told'] });
      await api.delete(`/staff/${removed.id}`);
    });
    t.same([await limited.news(), await removed.news()], [[], []]);
    t.same(
      (await admin.news())
        .join()
        .match(/id \d+/g)
        .sort(),
      ['id 703', 'id 704'],
    );
    await viewer.news();
  });

  await t.test("the client's own member alone is told, until they block the bot", async (t) => {
    await api.post('/clients/told/responsible', { responsible: limited.id });
    await join(705, 'told');
    t.match(await limited.news(), [/id 705/]);
    t.same(await admin.news(), []);
    await telegram.fault({ chatId: limited.telegramId, answer: 403, times: 1 });
    await join(706, 'told');
    t.match(await admin.news(), { length: 1, 0: /id 706/ });
  });

  await t.test('300 bindings with the longest names make one message', async (t) => {
    const bindings = await seedClients(database, 'x'.repeat(60), 300, 80_000);
    await database.query(sql.unsafe`
      with
        named as (update accounts set name = repeat('😀', 64) where telegram_id between 80001 and 80300),
        renamed as (update clients set name = repeat('Я', 200) where code like 'xxx%' returning id),
        made as (
          insert into invitations (code_hash, client_id, name, phone, created_by, expires_at)
          select sha256(id::text::bytea), id, repeat('Ю', 200),
            case when id <> ${bindings[299].clientId} then '+79123456789' end, 'host', now()
          from renamed returning id, client_id
        )
      update bindings b set invitation_id = made.id from made where made.client_id = b.client_id
    `);
    await database.transaction(async (tx) => {
      for (const binding of bindings) await oweBindingNotices(tx, binding);
    });
    const texts = await admin.news();
    t.equal(texts.length, 1);
    const listed = texts[0].match(/id \d+/g);
    t.equal(listed[0], 'id 80300', 'the one without a phone comes first');
    t.match(texts[0], new RegExp(`^Accounts connected: 300[^]*and ${300 - listed.length} more`));
  });

  for (const id of members) await api.delete(`/staff/${id}`);
}
