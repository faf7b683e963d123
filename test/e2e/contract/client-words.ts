import { sql } from 'slonik';
import type { Test } from 'tap';
import { controls, dataOf, documentIds, invite } from '../../bot/telegram.ts';
import type { Chat } from '../../support/chat.ts';
import { addDocument, buttonsOf, LARGE, tapForLink } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';
import { claimed, download, page, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

export const labelsOf = (message: any): string[] => buttonsOf(message).map(({ text }) => text);
export const actionOf = (html: string) => /class="action" href="(.*?)">(.*?)</.exec(html)!.slice(1);

const answerIn = ({ messages }: any) => messages.at(-1);
const ask = async (chat: Chat, text: string) => answerIn(await chat.send(text));
export const tap = async (chat: Chat, data: string, message = { message_id: 1 }) =>
  answerIn(await chat.tap(message.message_id, data));

/** Waits until a message says something, and gives it. */
export const comesToSay = (chat: Chat, { message_id: id }: any, words: RegExp) =>
  waitFor(
    async () =>
      (await chat.messages()).find(({ message_id, text }) => message_id === id && words.test(text)),
    `a message to say ${words}`,
  );
const recallsIn = async (chat: Chat) =>
  (await chat.messages()).filter(({ text }) => text.startsWith('The office has withdrawn'));
export const toldOfRecall = (chat: Chat) =>
  waitFor(async () => (await recallsIn(chat))[0], 'the recall');

/** What clients read as things change, on a stack that allows three reissues an hour. */
export async function clientWords(t: Test, stack: Stack) {
  const { api, database } = stack;
  const telegram = controls(stack);

  async function linked(size?: number) {
    const client = await stack.boundClient({ language_code: 'en' });
    const document = await addDocument(stack, client.code, size);
    return { ...client, document, ...(await tapForLink(client.chat, `doc:${document.id}`)) };
  }

  /** Moves back every time that concerns a document's links. */
  async function passTime(documentId: string, span: string) {
    const by = sql.fragment`${span}::interval`;
    await database.query(sql.unsafe`
      with moved as (
        update links set issued_at = issued_at - ${by}, expires_at = expires_at - ${by},
          next_link_at = next_link_at - ${by}
        where document_id = ${documentId} returning id
      ),
      parts as (
        update link_documents set next_link_at = next_link_at - ${by}
        where link_id in (select id from moved)
      )
      update link_reviews set due_at = due_at - ${by} where link_id in (select id from moved)
    `);
  }

  /** Waits for so many events of telling of a recall, and gives their types and reasons. */
  const tellings = (documentId: string, count: number) =>
    waitFor(async () => {
      const { events } = (await api.get(`/documents/${documentId}/record`)).body;
      const told = events
        .filter(({ type }: any) => type.startsWith('recall-'))
        .map(({ type, reason }: any) => reason ?? type);
      return told.length >= count && told;
    }, 'the recall to be on record');

  const scenes: Record<string, (t: Test) => Promise<void>> = {
    async 'a link that was replaced or is out of retries loses its button'(t) {
      const { chat, document, message: first } = await linked(LARGE);
      const { url, message: second } = await tapForLink(chat, `doc:${document.id}`);
      const replaced = await comesToSay(chat, first, /a newer one has replaced it/);
      t.same(labelsOf(replaced), ['New link']);
      t.same(await comesToSay(chat, second, /works for/), second, 'the live one is left alone');

      for (const standing of ['free 1', 'free 2', 'free 3', 'exhausted 3']) {
        (await visit(await claimed(url))).drop();
        await document.reaches(standing);
      }
      t.same(labelsOf(await comesToSay(chat, second, /no retries left/)), ['New link']);
    },

    async 'a recall is told to whoever has the file, and ends confirming'(t) {
      const { chat, code, document, url, message } = await linked();
      const colleague = stack.chat(9_001);
      const invitation = (await api.post(`/clients/${code}/invitations`)).body;
      await colleague.send(`/start ${invitation.code}`, { language_code: 'en' });
      const unused = await tapForLink(colleague, `doc:${document.id}`);
      await download(url);
      await api.post(`/documents/${document.id}/recall`);

      t.match((await toldOfRecall(chat)).text, /act\.pdf.*do not use/s);
      const { answer } = await chat.tap(message.message_id, `got:${document.id}`);
      t.match(answer.text, /^Not confirmed.*withdrawn/);
      t.same(await document.events('confirmed'), []);
      t.same(labelsOf(await comesToSay(chat, message, /withdrawn.*sent the whole file/s)), []);
      t.same(labelsOf(await comesToSay(colleague, unused.message, /^act\.pdf.*withdrawn/s)), []);
      t.same(await recallsIn(colleague), []);
      for (const each of [url, unused.url]) {
        const { text } = await page(each);
        t.match(text, 'has withdrawn the document');
        t.equal(actionOf(text)[1], 'Open the bot');
      }
      t.match((await tap(chat, `new:${document.id}`)).text, 'has withdrawn');
      t.same(documentIds(await ask(chat, 'act')), []);
    },

    async 'the old link and messages of a corrected document lead to its latest version'(t) {
      const { chat, code, document, url, message } = await linked();
      await download(url);
      const correct = async (old: string, bytes: string) =>
        (await api.upload(code, 'act.pdf', bytes, { replaces: old })).body.id;
      const second = await correct(document.id, 'second');
      t.same(documentIds(await toldOfRecall(chat)), [second]);
      t.same(documentIds(await comesToSay(chat, message, /corrected version/)), [second]);

      const third = await correct(second, 'third');
      await waitFor(
        async () => documentIds(await comesToSay(chat, message, /corrected/))[0] === third,
        'the button to the third version',
      );
      t.match(actionOf((await page(url)).text), [`?start=new_${third}`, 'corrected version']);
      const answer = await tap(chat, `doc:${document.id}`);
      const fresh = await tapForLink(chat, dataOf(answer, /corrected version/));
      t.equal(String(await download(fresh.url)), 'third');
    },

    async 'an account that lost its right learns nothing of what came after'(t) {
      const { chat, code, telegramId, document, url, message } = await linked();
      await download(url);
      await api.delete(`/clients/${code}/accounts/${telegramId}`);
      t.same(labelsOf(await comesToSay(chat, message, /no longer available to you/)), []);
      const read = async () => [
        (await page(url)).text,
        (await tap(chat, `new:${document.id}`)).text,
        (await chat.tap(1, `got:${document.id}`)).answer.text,
      ];
      const before = await read();
      await api.upload(code, 'act.pdf', 'second', { replaces: document.id });
      t.same(await read(), before);
      t.same(await tellings(document.id, 1), ['no-right']);
      t.same(await recallsIn(chat), []);

      await chat.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);
      t.same(await tellings(document.id, 2), ['no-right', 'recall-told'], 'until it is back');
    },

    async 'at the reissue limit everything says when to ask again, and offers it only then'(t) {
      const { chat, document, url, message } = await linked();
      const reissue = () => tapForLink(chat, `new:${document.id}`);
      const last = [await reissue(), await reissue(), await reissue()].at(-1)!;
      const [when] = /ask again from .*?GMT\+10/.exec(last.message.text)!;
      const { text } = await tap(chat, `new:${document.id}`);
      t.match(text, when);
      t.match(text, 'Your last link still works');
      t.notMatch((await page(last.url)).text, '?start=');
      t.match((await page(url)).text, when.replace('ask', 'ask the bot'));
      t.equal(actionOf((await page(url)).text)[1], 'Open the bot');
      t.same(labelsOf(await comesToSay(chat, message, /reached the limit/)), []);

      const scheduled = sql.unsafe`
        select from link_reviews join links on id = link_id
        where document_id = ${document.id} and message_id = ${message.message_id} and due_at > now()
      `;
      await waitFor(() => database.exists(scheduled), 'the next review');
      await passTime(document.id, '1 hour');
      t.same(labelsOf(await comesToSay(chat, message, /replaced it\.$/)), ['New link']);
      t.equal(actionOf((await page(url)).text)[1], 'New link');
      await reissue();
    },

    async 'an account of two companies can tell their namesakes apart, and search by company'(t) {
      const chat = stack.chat(9_002);
      const companies = { north: 'North <Wind> Ltd', south: 'ООО «Юг»' };
      for (const [code, name] of Object.entries(companies)) {
        await chat.send(`/start ${(await invite(stack, code, name)).code}`, {
          language_code: 'en',
        });
      }
      const ids = [];
      for (const [code, name] of Object.entries(companies)) {
        const { id } = await addDocument(stack, code, 100, 'Invoice March.pdf');
        const { url, message } = await tapForLink(chat, `doc:${id}`);
        t.match(message.text, `Invoice March.pdf\n${name} · 100 B`);
        const [head, body] = (await page(url)).text.split('<body>');
        t.match(body, name.replace('<', '&lt;').replace('>', '&gt;'));
        t.notMatch(head, /Invoice|North|Юг/);
        ids.push(id);
      }
      t.same(documentIds(await ask(chat, 'north')), [ids[0]]);
      t.same(documentIds(await ask(chat, 'invoice юг')), [ids[1]]);
      t.same(documentIds(await ask(chat, 'orth')), [], 'only from the start of a word');
    },

    async 'a question is told that nobody reads the chat'(t) {
      const { chat } = await stack.boundClient({ language_code: 'en' });
      for (const question of ['When will my tax return be ready?', 'Why? '.repeat(60)]) {
        const { text } = await ask(chat, question);
        t.match(text, 'The office does not read this chat. To reach it: office@example.com');
        t.notMatch(text, 'shorter');
      }
    },

    async 'a staff prompt that is answered takes no more taps'(t) {
      const staff = stack.chat(9_003);
      const clients = ['maple', 'birch'];
      for (const code of clients) await invite(stack, code);
      const invitation = await api.post('/staff/invitations', {
        name: 'Clerk',
        role: 'sender',
        clients,
      });
      await staff.send(`/start ${invitation.body.code}`, { language_code: 'en' });
      await staff.sendFile('scan.pdf', 'bytes');
      const [first, second] = [await ask(staff, 'maple'), await ask(staff, 'birch')];
      t.same(labelsOf(await comesToSay(staff, first, /Continued/)), []);
      const press = (message: any, label: RegExp) => tap(staff, dataOf(message, label), message);
      const confirmation = await press(second, /birch/);
      await press(first, /maple/);
      await press(first, /Cancel/);
      t.match((await press(confirmation, /Send to/)).text, /✓ Sent.*birch/s);
    },

    async 'an answered question whether to stop a download loses its button'(t) {
      const { chat, document, url } = await linked();
      await claimed(url);
      const question = await tap(chat, `new:${document.id}`);
      await chat.tap(question.message_id, dataOf(question, /Stop it/));
      t.same(labelsOf(await comesToSay(chat, question, /asked for a new link/)), []);
    },

    async 'an account that had blocked the bot is told of a recall when it is back, once'(t) {
      const { chat, telegramId, document, url } = await linked();
      await download(url);
      await telegram.post(`/users/${telegramId}/block`);
      await api.post(`/documents/${document.id}/recall`);
      t.same(await tellings(document.id, 1), ['blocked']);
      await telegram.post(`/users/${telegramId}/unblock`);
      t.same(await tellings(document.id, 2), ['blocked', 'recall-told']);

      await telegram.post(`/users/${telegramId}/block`);
      await telegram.post(`/users/${telegramId}/unblock`);
      const owed = sql.unsafe`
        select from notices
        where kind = 'recall' and document_id = ${document.id} and settled_at is null
      `;
      await waitFor(async () => !(await database.exists(owed)), 'any further notice to end');
      t.equal((await recallsIn(chat)).length, 1);
    },

    async 'a message that could not be rewritten while the bot was blocked catches up'(t) {
      const { chat, telegramId, document, message } = await linked();
      await telegram.post(`/users/${telegramId}/block`);
      await api.post(`/documents/${document.id}/recall`);
      const missed = sql.unsafe`
        select from notices
        where document_id = ${document.id} and kind = 'link-changed' and outcome = 'blocked'
      `;
      await waitFor(() => database.exists(missed), 'the rewrite to be missed');
      await telegram.post(`/users/${telegramId}/unblock`);
      t.same(labelsOf(await comesToSay(chat, message, /withdrawn/)), []);
    },
  };

  // Each has an account of its own, and mostly waits.
  await t.test('what a client reads follows the state', async (t) => {
    t.jobs = Object.keys(scenes).length;
    await Promise.all(Object.entries(scenes).map(([name, scene]) => t.test(name, scene)));
  });

  await t.test(
    'a link that expires while the bot is down loses its button afterwards',
    async (t) => {
      const { chat, document, url, message } = await linked();
      await stack.stop('bot');
      await passTime(document.id, '24 hours');
      await stack.start('bot');
      const expired = await comesToSay(chat, message, /expired on/);
      t.notMatch(expired.text, /works|until/);
      t.same(labelsOf(expired), ['New link']);
      const { text } = await page(url);
      t.match(text, 'a single tap');
      const chatPage = await fetch(actionOf(text)[0]);
      t.match(chatPage, { status: 200, url: `${stack.simulatorUrl}/?start=new_${document.id}` });
    },
  );
}
