import { sql } from 'slonik';
import type { Test } from 'tap';
import { reissueLimitNotice } from '../../services/bot/links/notices.ts';
import { documentNews } from '../../services/bot/notices/document-notice.ts';
import { recallNotice } from '../../services/bot/notices/recall-notice.ts';
import { TELEGRAM_VOICE } from '../../services/bot/notices/telegram-voice.ts';
import { createReaders } from '../../services/bot/reader.ts';
import { reminderNotice } from '../../services/bot/reminders/reminder-notice.ts';
import { inboxMessage } from '../../services/bot/inbox/inbox-message.ts';
import { tapForLink } from '../support/deliveries.ts';
import { TEST_OFFICE, type Stack } from '../support/stack.ts';
import { allSettled, ask, buttons, dataOf, documentIds, press } from './telegram.ts';

export async function sendingNotices(t: Test, stack: Stack) {
  const { api, database } = stack;
  const policy = { version: 1, quietFor: 0, waitAtMost: 0, hideNames: false } as const;
  const open = async (code: string, words = {}) =>
    (await api.post(`/clients/${code}/sendings`, words)).body.id;
  const put = async (code: string, name: string, query = {}) =>
    (await api.upload(code, name, name, query)).body.id;
  async function readerOf(telegramId: number, language: 'en' | 'ru' = 'en') {
    const id = await database.oneFirst(
      sql.unsafe`select id from accounts where telegram_id = ${telegramId}`,
    );
    return createReaders(TEST_OFFICE)({ id, telegramId, language });
  }
  const noticesFor = (ids: readonly string[], more = {}): any =>
    ids.map((documentId, id) => ({ id, documentId, ...more }));
  /** Rows without bytes or notices, with the longest names. */
  const fill = (sendings: readonly string[], each: number): Promise<readonly string[]> =>
    database.anyFirst(sql.unsafe`
      insert into documents (id, client_id, sending_id, name, media_type, size_bytes, sha256, wrapped_key)
      select gen_random_uuid(), client_id, id, rpad(n::text, 255, 'w'), '', 1e9, '', ''
      from sendings, generate_series(1, ${each}::int) n where id = any(${sql.array(sendings, 'uuid')})
      returning id
    `);
  const LONGEST = { title: 'T'.repeat(100), note: 'N'.repeat(1_000) };

  await t.test('a sending is one message, with its words and "Download all"', async (t) => {
    const { code, chat } = await stack.boundClient();
    const sending = await open(code, {
      title: '<b>November</b>',
      note: 'Pay at vat.example\nby the 28th',
    });
    for (const name of ['a.pdf', 'b.pdf']) {
      await put(code, name, { sending });
      await allSettled(stack);
    }
    await api.post(`/sendings/${sending}/close`);
    await allSettled(stack);
    const [, notice, ...others] = await chat.messages();
    t.same(others, []);
    t.match(
      notice.text,
      /^2 new documents\n\n🗂 <b>November<\/b>\n.*2 documents.*\nPay at vat.example\nby the 28th\n/,
    );
    t.notOk(notice.entities.some(({ type }) => type === 'url'));
    for (const message of [notice, await ask(chat, '/documents'), await ask(chat, 'novem')]) {
      t.same(
        [dataOf(message, /^Download all \(2\)/), documentIds(message).length],
        [`all:${sending}`, 2],
      );
    }
  });

  await t.test('a sending of 500 is opened, paged and skipped in the inbox', async (t) => {
    const { code, chat, telegramId } = await stack.boundClient();
    const [older] = await fill([await open(code)], 1);
    const sending = await open(code, LONGEST);
    const ids = await fill([sending], 500);
    const reader = await readerOf(telegramId);
    const notice = await documentNews(
      { database, policy },
      TELEGRAM_VOICE,
      'document',
    )(reader, noticesFor(ids));
    t.match(String(notice!.message.text), new RegExp(`^500 new.*${LONGEST.note}.*495 more`, 's'));
    const inbox = await ask(chat, '/documents');
    const opened = (await chat.tap(inbox.message_id, `sending:${sending}`)).messages.at(-1);
    const second = await press(chat, opened, /Older/);
    t.equal(new Set([...documentIds(opened), ...documentIds(second)]).size, 16);
    t.match(second.text, LONGEST.note);
    t.same(documentIds(await press(chat, inbox, /Skip/)), [older]);
  });

  await t.test(
    'the longest sendings of 100 clients fit in a notice and in the inbox',
    async (t) => {
      const { telegramId } = await stack.boundClient();
      const reader = await readerOf(telegramId, 'ru');
      const sendings = await database.anyFirst(sql.unsafe`
      with
        added as (
          insert into clients (code, name) select 'wide-' || n, repeat('w', 300) from generate_series(1, 100) n
          returning id
        ),
        bound as (insert into bindings (account_id, client_id) select ${reader.account.id}, id from added)
      insert into sendings (client_id, title, note) select id, ${LONGEST.title}, ${LONGEST.note} from added
      returning id
    `);
      const ids = await fill(sendings, 2);
      const worded = await documentNews(
        { database, policy },
        TELEGRAM_VOICE,
        'document',
      )(reader, noticesFor(ids));
      t.equal(worded!.covers!.length, 200);
      const found = await inboxMessage(database, reader, { query: 'w'.repeat(240) });
      for (const { text, keyboard } of [worded!.message, found]) {
        t.ok(String(text).length <= 4_096, `${String(text).length} characters`);
        t.ok(JSON.stringify(keyboard).match(/"all:/g)!.length >= 4);
      }
    },
  );

  await t.test(
    'an office can keep names, titles and notes out of all unasked messages',
    async (t) => {
      const { code, chat, telegramId } = await stack.boundClient();
      const sending = await open(code, { title: 'Biopsy', note: 'Biopsy' });
      const [wrong, kept] = await fill([sending], 2);
      await database.query(
        sql.unsafe`update documents set name = 'Biopsy' where sending_id = ${sending}`,
      );
      await tapForLink(chat, `doc:${wrong}`);
      const mended = await put(code, 'Biopsy.pdf', { replaces: wrong });
      const { code: invitation, staff } = (await api.post('/staff/invitations', { name: 'Nurse' }))
        .body;
      await stack.chat(9_100).send(`/start ${invitation}`);
      const [reader, nurse] = [await readerOf(telegramId), await readerOf(9_100)];
      const chasing: any = { database, calendar: { isOpen: () => true }, now: () => new Date() };
      const about = { aboutAccountId: reader.account.id };
      for (const hideNames of [false, true]) {
        const terms = { ...policy, hideNames };
        const worded = [
          await documentNews(
            { database, policy: terms },
            TELEGRAM_VOICE,
            'document',
          )(reader, noticesFor([mended])),
          await documentNews(
            { database, policy: terms },
            TELEGRAM_VOICE,
            'document',
          )(reader, noticesFor([kept, mended])),
          await reminderNotice(
            chasing,
            documentNews({ database, policy: terms }, TELEGRAM_VOICE, 'reminder'),
          ).word(reader, noticesFor([kept, mended])),
          await recallNotice({ database, policy: terms }, TELEGRAM_VOICE).word(
            reader,
            noticesFor([wrong]),
          ),
          await reissueLimitNotice(database, terms, TELEGRAM_VOICE).word(
            nurse,
            noticesFor([wrong], about),
          ),
        ];
        const shown = worded.map((each) => JSON.stringify(each!.message));
        t.same(
          shown.map((each) => each.includes('Biopsy')),
          Array(5).fill(!hideNames),
        );
        t.match(shown, [
          `doc:${mended}`,
          `all:${sending}`,
          `all:${sending}`,
          hideNames ? `which:${wrong}` : 'doc:',
        ]);
      }
      t.match(
        buttons(await ask(chat, '/documents'))
          .map(({ text }) => text)
          .join(),
        'Biopsy',
      );
      await api.delete(`/staff/${staff.id}`);
    },
  );
}
