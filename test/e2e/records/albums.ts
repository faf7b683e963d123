import { sql } from 'slonik';
import type { Test } from 'tap';
import { press } from '../../bot/telegram.ts';
import type { Stack } from '../../support/stack.ts';

export async function albums(t: Test, stack: Stack) {
  const { api, database } = stack;
  const { code } = (await api.post('/staff/invitations', { name: 'Clerk', role: 'sender' })).body;
  const chat = stack.chat(7_900);
  await chat.send(`/start ${code}`);
  await api.post('/clients', { code: 'album', name: 'Example Album' });
  const put = (name: string, album?: string, more = {}) =>
    chat.sendFile(name, name, '', { ...(album && { media_group_id: album }), ...more });
  async function address() {
    const { messages } = await chat.send('album');
    return press(
      chat,
      messages.findLast(({ text }) => /Pick the client/.test(text)),
      /^album /,
    );
  }
  const newest = async () => (await api.get('/sendings?client=album')).body.sendings[0];

  await t.test(
    'the albums of one press are one draft and one sending, with its caption',
    async (t) => {
      await put('0.pdf.sig', 'first');
      for (let n = 0; n < 9; n++) await put(`${n}.pdf`, 'first');
      await put('last.pdf', undefined, { caption: 'November\nPay by the 28th' });
      await chat.redeliver();
      t.equal((await chat.messages()).filter(({ text }) => /Which client/.test(text)).length, 1);
      const confirmation = await address();
      t.match(confirmation.text, /Files \(11\).*client: November\n.*client: Pay by the 28th/s);
      t.match((await press(chat, confirmation, /^Send to/)).text, /^✓ Sent/);
      const sending = await newest();
      t.has(sending, {
        title: 'November',
        note: 'Pay by the 28th',
        state: 'closed',
        documents: 11,
      });
      const { documents } = (await api.get(`/documents?sending=${sending.id}`)).body;
      t.ok(documents.find(({ name }) => name === '0.pdf.sig').signs);
    },
  );

  await t.test('a file of another press does not join a full album', async (t) => {
    const lastDraft = () =>
      database.anyFirst(sql.unsafe`
        select name from draft_files where draft_id = (select max(id) from drafts)
      `);
    for (let n = 0; n < 10; n++) await put(`${n}.pdf`, 'captioned', { caption: 'For one firm' });
    await put('other.pdf', undefined, { caption: 'For another' });
    t.same(await lastDraft(), ['other.pdf']);
    for (let n = 0; n < 10; n++) await put(`${n}.pdf`, 'forgotten');
    await database.query(sql.unsafe`
      update drafts set expires_at = expires_at - interval '6 minutes'
      where id = (select max(id) from drafts)
    `);
    await put('later.pdf');
    t.same(await lastDraft(), ['later.pdf']);
  });

  await t.test('only what was shown is sent, and a failed file is tried again', async (t) => {
    await put('kept.pdf', 'second', { caption: 'for that firm that never pays' });
    const stale = await address();
    await put('slow.pdf', 'second');
    const shown = await press(chat, stale, /^Send to/);
    t.match(shown.text, /^Not sent.*slow\.pdf/s);
    const bare = await press(chat, shown, /caption/);
    const isSlow = sql.fragment`name = 'slow.pdf'`;
    const fileId = await database.oneFirst(
      sql.unsafe`select file_id from draft_files where ${isSlow}`,
    );
    await database.query(sql.unsafe`update draft_files set file_id = 'lost' where ${isSlow}`);
    const rest = await press(chat, bare, /^Send to/);
    t.match(rest.text, /^Not sent: Telegram.*already sent: 1\nFile: slow\.pdf/s);
    t.has(await newest(), { title: null, state: 'closed', documents: 1 });
    await database.query(sql.unsafe`update draft_files set file_id = ${fileId} where ${isSlow}`);
    t.match((await press(chat, rest, /^Send to/)).text, /^✓ Sent/);
    t.has(await newest(), { state: 'closed', documents: 2 });
  });
}
