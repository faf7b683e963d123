import { sql } from 'slonik';
import type { Test } from 'tap';
import { documentNews } from '../../../services/bot/notices/document-notice.ts';
import { TELEGRAM_VOICE } from '../../../services/bot/notices/telegram-voice.ts';
import { createReaders } from '../../../services/bot/reader.ts';
import { reminderNotice } from '../../../services/bot/reminders/reminder-notice.ts';
import { recordEvents } from '../../../services/domain/journal/events.ts';
import { leaseNotices } from '../../../services/domain/notices/lease-notices.ts';
import { settleNotices } from '../../../services/domain/notices/settle-notices.ts';
import { createCalendar } from '../../../services/domain/reminders/calendar.ts';
import { chase } from '../../../services/domain/reminders/chase.ts';
import { remindersPolicy } from '../../../services/domain/reminders/policy.ts';
import { loadPolicies } from '../../../services/platform/config/policy.ts';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { signIn } from '../../support/console.ts';
import { TEST_OFFICE } from '../../support/stack.ts';
import type { ServedOffice } from '../served-office.ts';

const DAY_MS = 86_400_000;

export async function followUp(t: Test, office: ServedOffice) {
  const { owner, api } = office;
  const database = await office.connectAs('talon_bot');
  const policy = remindersPolicy.parse(loadPolicies({ reminders: remindersPolicy }).reminders);
  const calendar = createCalendar(policy, TEST_OFFICE.timeZone);
  const dateIn = (days: number) => calendar.dateOf(new Date(Date.now() + days * DAY_MS));
  const chasing = (isOpen: boolean) => ({
    database,
    policy,
    calendar: { ...calendar, isOpen: () => isOpen },
    now: () => new Date(),
  });
  const member = await signIn(office, 'sender');
  const get = async (path: string) => (await api.get(path)).body;

  let made = 0;
  /** A client with one sending, which is old enough for a reminder. */
  async function scene(documents: number, daysAgo = 10) {
    const prefix = `late${++made}`;
    const [client] = await seedClients(owner, prefix, 1, 80_000 + 10 * made);
    const { clientId, accountId } = client;
    await seedDocuments(owner, [clientId], documents, { oweNotices: false });
    const then = sql.fragment`now() - ${daysAgo}::int * interval '1 day'`;
    const rows = await owner.any(sql.unsafe`
      with
        bound as (update bindings set created_at = ${then} where client_id = ${clientId}),
        sent as (update sendings set created_at = ${then} where client_id = ${clientId})
      update documents set created_at = ${then}, sending_id = sending_id where client_id = ${clientId}
      returning id, sending_id
    `);
    const [code, id] = [`${prefix}-1`, rows[0].sendingId];
    return {
      ...client,
      code,
      id,
      documentIds: rows.map((row) => row.id),
      row: async () => (await get(`/board/sendings?sending=${id}`)).sendings[0],
      remind: async () => (await api.post(`/sendings/${id}/reminder`)).body.outcome,
      isBehind: async () =>
        (await get(`/board/sendings?stage=behind&client=${code}`)).sendings.length > 0,
      call: async () => (await get('/calls?limit=1000')).calls.find((call) => call.client === code),
      block: () =>
        owner.query(sql.unsafe`update accounts set blocked_at = now() where id = ${accountId}`),
    };
  }

  async function planReminders() {
    await owner.query(sql.unsafe`delete from reminder_days`);
    await chase(chasing(true));
  }

  /** The texts of the reminders that go, by account. */
  async function send(isOpen: boolean) {
    const handler = reminderNotice(
      chasing(isOpen),
      documentNews({ database, policy: { hideNames: false } as never }, TELEGRAM_VOICE, 'reminder'),
    );
    const terms = { kind: 'reminder', channel: 'telegram', maxMessages: 1000 } as const;
    const texts = new Map<number, string>();
    for (const lease of await leaseNotices(database, { ...terms, folding: handler.folding })) {
      const { accountId: id, telegramId, notices } = lease;
      const reader = createReaders(TEST_OFFICE)({ id, telegramId, language: 'en' });
      const worded = await handler.word(reader, notices);
      if (worded) {
        texts.set(id, worded.message.text.toString());
        await settleNotices(database, worded.covers, 'sent', (n) => worded.eventOf(n, 'sent'));
      }
      await settleNotices(database, notices, 'dropped');
    }
    return texts;
  }

  await t.test('"remind now" goes at night, once, and the row counts it', async (t) => {
    const [asked, other] = [await scene(7), await scene(1)];
    const { clientId, accountId } = asked;
    await recordEvents(
      owner,
      asked.documentIds
        .slice(2)
        .map((id) => ({ type: 'sent', clientId, accountId, documentId: id })),
    );
    await planReminders();
    t.same((await Promise.all([asked.remind(), asked.remind()])).sort(), ['queued', 'repeated']);
    const texts = await send(false);
    t.same([...texts.keys()], [accountId], 'the scheduled ones wait for the morning');
    t.match(texts.get(accountId), 'Reminder: 2 documents');
    t.has(await asked.row(), { documents: 7, collected: 5, reminders: 1 });

    await owner.query(
      sql.unsafe`update sendings set reminder_asked_at = now() - interval '1 hour'`,
    );
    await asked.remind();
    await send(false);
    t.match((await member.get('')).body, '5 of 7, reminded twice');

    await other.block();
    const page = `/console/sendings/${other.id}`;
    const { body } = await member.submit(`/sendings/${other.id}/reminder`, { page });
    t.match(body, 'No reminder was sent: the client has no Telegram account');
  });

  await t.test('a client with only a pass gets a call instead of reminders', async (t) => {
    const client = await scene(1);
    await owner.query(sql.unsafe`
      update accounts set channel = 'pass', telegram_id = null where id = ${client.accountId}
    `);
    t.equal(await client.remind(), 'unreachable');
    await planReminders();
    t.has(await client.call(), { reasons: ['ran-out'] });
  });

  await t.test('a client who is put off is left alone, and comes back', async (t) => {
    const client = await scene(1, 44);
    const putOff = (until: string) => api.post(`/clients/${client.code}/put-off`, { until });
    for (const until of [dateIn(-1), dateIn(0), dateIn(400), '2027-02-30']) {
      t.equal((await putOff(until)).status, 400, until);
    }
    await planReminders();
    await putOff(dateIn(60));
    t.notOk((await send(true)).has(client.accountId), 'not even one that was owed');
    t.equal(await client.remind(), 'put-off');
    await client.block();
    t.same([await client.isBehind(), await client.call()], [false, undefined]);
    t.equal((await client.row()).putOffUntil, dateIn(60));
    const endsAt = await owner.oneFirst(sql.unsafe`select ends_at from put_offs`);
    t.same([calendar.dateOf(endsAt), calendar.dateOf(new Date(endsAt - 1))], [60, 59].map(dateIn));

    await api.delete(`/clients/${client.code}/put-off`);
    t.ok(await client.isBehind(), 'undone');
    await putOff(dateIn(60));
    await owner.query(sql.unsafe`
      with over as (
        update put_offs set began_at = now() - interval '60 days', ends_at = now() returning client_id
      )
      update documents set created_at = created_at - interval '60 days', sending_id = sending_id
      where client_id in (table over)
    `);
    t.ok(await client.call(), 'the time put off does not count towards giving up');
  });

  await t.test("paper is staff's statement, and covers only what they saw", async (t) => {
    const client = await scene(2);
    const { id, documentIds } = client;
    const { lastAddedAt: addedUntil } = await client.row();
    await planReminders();
    t.same((await api.post(`/sendings/${id}/paper`)).body, { documents: 2 });
    t.notOk((await send(true)).has(client.accountId));
    t.has(await client.row(), { stage: 'paper', collected: 2, onPaper: 2 });
    t.has(await get(`/documents/${documentIds[0]}/record`), {
      handover: 'none',
      collectedAt: null,
    });
    t.match((await member.get(`/documents/${documentIds[0]}/record`)).body, 'Staff stated that');

    await owner.query(sql.unsafe`
      insert into documents (
        id, client_id, sending_id, name, search_name, media_type, size_bytes, sha256, wrapped_key
      )
      select gen_random_uuid(), client_id, sending_id, 'late', 'late', media_type, 1, sha256, wrapped_key
      from documents where id = ${documentIds[0]}
    `);
    t.same((await api.post(`/sendings/${id}/paper`, { addedUntil })).body, { documents: 0 });
    t.has(await client.row(), { documents: 3, collected: 2 });
    t.ok(await client.isBehind());

    await api.delete(`/sendings/${id}/paper`);
    t.has(await client.row(), { collected: 0, onPaper: 0 });
    await planReminders();
    t.match((await send(true)).get(client.accountId), 'Reminder: 2 documents');
  });

  await t.test('a call is on the call list, out of the journal, and erased', async (t) => {
    const client = await scene(2);
    const { code, id } = client;
    await client.block();
    const note = 'In <b>hospital</b>';
    await Promise.all([1, 2].map(() => member.post(`/clients/${code}/follow-up`, { note })));
    t.match((await get(`/clients/${code}/calls`)).calls, { length: 1 });
    t.has(await client.call(), { lastCall: { note }, sendings: [{ id, documents: 2 }] });
    t.match((await member.get('/calls')).body, 'In &lt;b&gt;hospital');
    const journal = JSON.stringify(await get(`/journal?client=${code}`));
    t.same([journal.includes('call-noted'), journal.includes('hospital')], [true, false]);
    await api.post(`/clients/${code}/put-off`, { until: dateIn(2) });
    t.equal((await api.post(`/clients/${code}/erasure`, { confirm: code })).status, 200);
    t.notOk(await owner.exists(sql.unsafe`select from call_notes`));
  });

  await t.test("the board has a member's own clients first, however it is paged", async (t) => {
    const [older, newer] = [await scene(1, 30), await scene(1, 20)];
    for (const { code } of [older, newer]) {
      await api.post(`/clients/${code}/responsible`, { responsible: member.staff.id });
    }
    const idsAt = async (path: string) =>
      [...(await member.get(path)).body.matchAll(/href="\/console\/sendings\/([^"]+)/g)].map(
        ([, id]) => id,
      );
    t.same((await idsAt('')).slice(0, 2), [older.id, newer.id], 'at home, the longest wait first');
    const board = await idsAt('/board');
    t.same(board.slice(0, 2), [newer.id, older.id]);
    for (const place of [0, 1, 2]) {
      const later = await idsAt(`/board?after=${board[place]}`);
      t.same(later.slice(0, 3), board.slice(place + 1, place + 4));
    }
  });
}
