import { randomBytes } from 'node:crypto';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { buttonsOf } from '../support/deliveries.ts';
import {
  ask,
  contentOf,
  filesOf,
  hashOf,
  messageWith,
  tapOn,
  withinAlbumWait,
} from '../support/incoming.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

export async function checkInBot(t: Test, stack: Stack) {
  const { api } = stack;
  const bind = async (code: string, chat) =>
    chat.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);

  await t.test(
    'an album has one receipt and one note, and an update that comes twice stores once',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      const photos = [randomBytes(70_000), randomBytes(10), randomBytes(200_000)];
      await withinAlbumWait(stack, async () => {
        for (const [at, photo] of photos.entries()) {
          await chat.sendFile('x.jpg', photo, '', {
            as: 'photo',
            media_group_id: 'album',
            ...(at === 2 && { caption: 'Taxi <b>' }),
          });
          await chat.redeliver(2);
        }
      });
      const files = await filesOf(stack, code, 3);
      t.same(
        files.map(({ sha256, note }) => [sha256, note]),
        photos.map((photo) => [hashOf(photo), 'Taxi <b>']),
      );
      t.match(files[0].name, /^photo-\d{4}-\d\d-\d\d-\d+\.jpg$/);
      await messageWith(chat, 'The office has your files: 3');
      await chat.redeliver();
      t.equal(
        (await chat.messages()).filter(({ text }) => text.includes('The office has')).length,
        1,
      );
      t.same(
        (await api.get(`/documents?client=${code}`)).body.documents,
        [],
        'they are no documents',
      );
      t.same((await api.get(`/board?client=${code}`)).body.documents, [], 'and not on the board');
    },
  );

  await t.test(
    'a file can be taken back until staff open it, and never by a colleague',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      const colleague = stack.chat(6_100_001);
      await bind(code, colleague);
      await withinAlbumWait(stack, async () => {
        for (const name of ['wrong.pdf', 'right.pdf'])
          await chat.sendFile(name, name, '', { media_group_id: 'two' });
      });
      const [wrong, right] = await filesOf(stack, code, 2);
      const receipt = await messageWith(chat, 'The office has your files: 2');

      t.match((await tapOn(colleague, receipt, 'wrong.pdf')).answer.text, 'nothing to take back');
      await colleague.tap(1, `doc:${right.id}`);
      await colleague.send('right');
      await colleague.tap(1, 'in:l');
      t.notMatch(JSON.stringify(await colleague.messages()), /right\.pdf|wrong\.pdf|\/d\//);
      await filesOf(stack, code, 2);

      await contentOf(stack, right.id);
      t.match((await tapOn(chat, receipt, 'right.pdf')).answer.text, 'already opened');
      t.match((await tapOn(chat, receipt, 'wrong.pdf')).answer.text, 'Taken back');
      t.match((await tapOn(chat, receipt, 'wrong.pdf')).answer.text, 'nothing to take back');
      t.equal((await contentOf(stack, wrong.id)).status, 404);
      t.notMatch(
        JSON.stringify((await api.get(`/journal?client=${code}`)).body),
        'wrong.pdf',
        'its name is gone too',
      );
      t.same(
        (await filesOf(stack, code, 1)).map(({ name }) => name),
        ['right.pdf'],
      );
    },
  );

  await t.test(
    'an account of two clients is asked once for an album, and cannot name a third',
    async (t) => {
      const [{ code, chat }, second, third] = [
        await stack.boundClient(),
        await stack.boundClient(),
        await stack.boundClient(),
      ];
      await bind(second.code, chat);
      await ask(stack, code, ['Only looked at']);
      await tapOn(chat, await messageWith(chat, 'The office asks you'), 'Only looked at');
      const answers = [];
      for (const name of ['a.pdf', 'b.pdf'])
        answers.push(...(await chat.sendFile(name, name, '', { media_group_id: 'g' })).messages);
      t.match(answers, [{ text: /Whose files/ }]);
      t.equal(answers.length, 1);
      const { id: thirdId } = (await api.get(`/clients/${third.code}`)).body;
      await chat.tap(1, buttonsOf(answers[0])[1].callback_data.replace(/[^:]+$/, thirdId));
      await tapOn(chat, answers[0], (await api.get(`/clients/${second.code}`)).body.name);
      await filesOf(stack, second.code, 2);
      for (const other of [code, third.code]) await filesOf(stack, other, 0);
    },
  );

  await t.test('a member who is also a client says which way each file goes', async (t) => {
    const { code, chat } = await stack.boundClient();
    await chat.send(
      `/start ${(await api.post('/staff/invitations', { name: 'Both', role: 'sender' })).body.code}`,
    );
    const [question] = (await chat.sendFile('mine.pdf', 'mine')).messages;
    t.match(question.text, 'Which way');
    await tapOn(chat, question, 'To the office');
    t.match(await filesOf(stack, code, 1), [{ name: 'mine.pdf' }]);

    const [again] = (await chat.sendFile('theirs.pdf', 'theirs')).messages;
    const { messages } = await tapOn(chat, again, 'to a client');
    t.ok(
      messages.some(({ text }) => text.includes('theirs.pdf')),
      'a draft is begun',
    );
    t.match((await tapOn(chat, again, 'To the office')).messages.at(-1).text, 'decided already');
    await filesOf(stack, code, 1);
    const { staff } = (await api.get('/staff')).body;
    await api.delete(`/staff/${staff.find(({ name }) => name === 'Both').id}`);
  });

  await t.test(
    "past Telegram's limit the bot leads to the web inbox, and past the day's it says so",
    async (t) => {
      const { code, chat } = await stack.boundClient();
      await chat.sendFile('film.mp4', Buffer.alloc(21 * 2 ** 20));
      const refusal = await messageWith(
        chat,
        /film\.mp4: Telegram does not give bots files over 20 MB/,
      );
      const [link] = (await tapOn(chat, refusal, 'browser')).messages;
      t.match(buttonsOf(link)[0].url, '/my/sign-in');

      for (let at = 0; at < 13; at++) await chat.sendFile(`${at}.txt`, `file ${at}`);
      await messageWith(chat, /12\.txt: The limit for one day is 12 files/);
      await filesOf(stack, code, 12);
    },
  );

  await t.test('a stranger’s file is not kept', async (t) => {
    const stranger = stack.chat(6_100_002);
    t.match(
      (await stranger.sendFile('x.pdf', 'x')).messages[0].text,
      'only the files and photos of the office’s clients',
    );
  });
}

/** It kills the bot, so nothing else may use the stack meanwhile. */
export async function checkKilledBot(t: Test, stack: Stack) {
  await t.test('a bot that is killed with a file in hand stores it once', async (t) => {
    const { code, chat } = await stack.boundClient();
    const bytes = randomBytes(15_000_000);
    await stack.database.transaction(async (tx) => {
      // The file is stored, and its commit waits here.
      await tx.query(sql.unsafe`lock table incoming_files in share mode`);
      await chat.sendFile('big.bin', bytes);
      const isWaiting = sql.unsafe`
        select from pg_locks held, pg_stat_get_activity(held.pid) session
        where not granted and relation = 'incoming_files'::regclass and session.usesysid = 'talon_bot'::regrole
      `;
      await waitFor(
        () =>
          tx.query(sql.unsafe`select pg_stat_clear_snapshot()`).then(() => tx.exists(isWaiting)),
        'the commit',
      );
      await stack.kill('bot');
    });
    await stack.start('bot');
    await stack.database.query(
      sql.unsafe`update arrival_files set due_at = now() where outcome is null`,
    );
    await messageWith(chat, 'The office has your file');
    t.match(await filesOf(stack, code, 1), [{ sha256: hashOf(bytes) }]);
  });
}
