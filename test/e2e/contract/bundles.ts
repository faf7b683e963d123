import { rename } from 'node:fs/promises';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { buttonsOf, LARGE, tapForLink, type TestDocument } from '../../support/deliveries.ts';
import { addSending, listing } from '../../support/sendings.ts';
import type { Stack } from '../../support/stack.ts';
import {
  ANOTHER_NETWORK,
  claimed,
  download,
  page,
  postClaim,
  range,
  visit,
} from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { contentsOf, unzip } from '../../support/zip.ts';
import { actionOf, comesToSay, labelsOf, tap, toldOfRecall } from './client-words.ts';

const each = <T>(documents: TestDocument[], read: (document: TestDocument) => Promise<T>) =>
  Promise.all(documents.map(read));
const linkEvents = async (document: TestDocument) =>
  (await document.events()).filter(({ link }) => link).map(({ type }) => type);
const states = async (document: TestDocument) => (await document.links()).map(({ state }) => state);

/**
 * What only a bundle can show, on a stack in Vladivostok that allows three reissues an hour. The
 * other tests of this folder run on bundles in bundles.long.ts.
 */
export async function bundles(t: Test, stack: Stack) {
  const { api, database } = stack;
  const recordOf = async ({ id }: TestDocument) => (await api.get(`/documents/${id}/record`)).body;

  async function linked(sizes: number[], options = {}, language_code = 'en') {
    const client = await stack.boundClient({ language_code });
    const { key, documents, id } = await addSending(stack, client.code, sizes, options);
    return { ...client, key, sendingId: id, documents, ...(await tapForLink(client.chat, key)) };
  }

  const scenes: Record<string, (t: Test) => Promise<void>> = {
    async 'one link gives a sending, and each document has its own events, stage and link'(t) {
      const title = 'November: VAT <b>';
      const { url, message, documents, chat, key } = await linked([1, 70_000, 300_000], { title });
      t.match(message.text, /^November - VAT _b_\.zip\n3 documents · 370.\d kB\n/);
      t.match((await page(url)).text, /<title>Documents for you.*3 documents.*<li>act-3\.pdf/s);
      t.match((await chat.tap(1, `got:${key}`)).answer.text, 'download the archive first');

      const zip = await download(url);
      t.same(await contentsOf(zip), listing(documents));
      const [{ entry }] = await unzip(zip);
      const madeAt = Math.floor(
        Date.parse((await recordOf(documents[0])).document.createdAt) / 1e3,
      );
      t.equal(+entry.getLastModDate() / 1e3, madeAt);
      const onClock = entry.getLastModDate({ forceDosFormat: true, timezone: 'UTC' });
      t.equal(+onClock / 1e3, madeAt - (madeAt % 2) + 10 * 3_600, "and by the office's clock");

      const edited = await comesToSay(chat, message, /The server sent the whole archive/);
      t.same(
        buttonsOf(edited).map(({ callback_data }) => callback_data),
        [`new:${key}`, `got:${key}`],
      );
      for (const document of documents) {
        t.match(await document.links(), { length: 1, 0: { state: 'spent', bundled: 3 } });
        t.match(await document.events('sent'), [{ bytes: document.bytes.length }]);
        t.match(await recordOf(document), { stage: 'sent' });
      }
      await Promise.all([1, 2].map(() => chat.tap(message.message_id, `got:${key}`)));
      t.same(labelsOf(await comesToSay(chat, message, /received them/)), ['New link']);
      for (const document of documents) {
        t.same(await linkEvents(document), ['issued', 'claimed', 'spent', 'sent', 'confirmed']);
      }

      const [href] = actionOf((await page(url)).text);
      const { messages } = await chat.send(`/start ${new URL(href).searchParams.get('start')}`);
      t.same(await download(messages.flatMap(buttonsOf).find(({ url }) => url).url), zip);
    },

    async 'namesakes are kept apart, and a signature follows its file'(t) {
      const names = ['Акт.pdf', 'АКТ.pdf', 'АКТ.pdf.sig', 'aux.txt', 'what?.pdf'];
      const { url, message } = await linked([10, 20, 30, 40, 50], { names }, 'ru');
      t.match(message.text, /^Документы \d{4}-\d\d-\d\d\.zip\n5 документов/);
      t.same(
        (await unzip(await download(url))).map(({ name }) => name),
        ['Акт.pdf', 'АКТ (2).pdf', 'АКТ (2).pdf.sig', '_aux.txt', 'what_.pdf'],
      );
    },

    async 'rule 1: a bundle has only what the account may have, and others learn nothing'(t) {
      const { code, chat, telegramId, key, documents, url } = await linked([10, 20, 30]);
      const colleague = stack.chat(9_101);
      await colleague.send(`/start ${(await api.post(`/clients/${code}/invitations`)).body.code}`);
      const theirs = await tapForLink(colleague, key);
      await api.post(`/documents/${documents[1].id}/accounts`, { accounts: [telegramId] });
      t.equal((await page(theirs.url)).status, 410);
      const rest = await download((await tapForLink(colleague, key)).url);
      t.same(await contentsOf(rest), listing([documents[0], documents[2]]));
      t.same(await contentsOf(await download(url)), listing(documents));

      const neighbour = (await stack.boundClient({ language_code: 'en' })).chat;
      const unknown = await tap(chat, `all:${crypto.randomUUID()}`);
      t.match(unknown.text, 'not available to you');
      t.equal((await tap(neighbour, key)).text, unknown.text);
      await neighbour.tap(1, `got:${key}`);
      t.same(await documents[0].events('confirmed'), []);
    },

    async 'rule 3: a recall of one document cuts the transfer, and a new link has the rest'(t) {
      const { url, message, chat, key, documents } = await linked([1_000, LARGE, 1_000, 1_000]);
      const [first, large, recalled, last] = documents;
      const running = await visit(await claimed(url));
      await api.post(`/documents/${recalled.id}/recall`);
      t.match(await recalled.journalled('interrupted'), [{ reason: 'revoked', bytes: 0 }]);
      t.ok((await running.read()).broken);
      t.notOk(running.received.includes(recalled.bytes.subarray(0, 16)));
      t.match(await recalled.events('revoked'), [{ reason: 'recalled' }]);
      t.match(await first.events('revoked'), [{ reason: 'bundle-changed' }]);
      t.match((await page(url)).text, /withdrawn or replaced\. A new link has the others/);
      t.same(labelsOf(await comesToSay(chat, message, /A new link has the others/)), ['New link']);

      const rest = await download((await tapForLink(chat, `new:${key}`)).url);
      t.same(await contentsOf(rest), listing([first, large, last]));
      await api.post(`/documents/${last.id}/recall`);
      await chat.tap(1, `got:${key}`);
      const confirmed = await each(
        documents,
        async (one) => (await one.events('confirmed')).length,
      );
      t.same(confirmed, [1, 1, 0, 0], 'a withdrawn document is not confirmed');
      for (const { id } of [first, large]) await api.post(`/documents/${id}/recall`);
      t.match((await tap(chat, key)).text, 'The office has withdrawn these documents');
    },

    async 'rule 3: a document has one live link, alone or in a bundle'(t) {
      const { url, chat, key, documents } = await linked([LARGE, 20]);
      const running = await visit(await claimed(url));
      const question = await tap(chat, `doc:${documents[1].id}`);
      t.match(question.text, 'This archive is being downloaded');
      const single = await tapForLink(chat, buttonsOf(question)[0].callback_data);
      t.same(await each(documents, states), [['revoked'], ['revoked', 'free']]);
      await documents[0].journalled('interrupted');
      t.ok((await running.read()).broken);

      await tapForLink(chat, `doc:${documents[0].id}`);
      await tapForLink(chat, key);
      t.equal((await page(single.url)).status, 410);
      t.same(await each(documents, states), Array(2).fill(['revoked', 'revoked', 'free']));
      const [, { id }] = await documents[0].links();
      await t.rejects(
        database.query(sql.unsafe`update links set revoked_at = null where id = ${id}`),
        { constraint: 'links_one_live' },
      );
    },

    async 'rule 4: bundles and single links share the limit of each document'(t) {
      const { chat, key, documents } = await linked([10, 20]);
      const [one, other] = documents.map(({ id }) => `doc:${id}`);
      for (const data of [key, key, one]) await tapForLink(chat, data);
      t.match((await tap(chat, key)).text, 'limit of new links to at least one of these');
      await tapForLink(chat, other);
      await Promise.all([key, one, other, key, one, other].map((data) => chat.tap(1, data)));
      t.same(await each(documents, async (each) => (await each.links()).length), [4, 4]);
    },

    async 'rule 12: nobody has every document while the link is free'(t) {
      const { url, documents } = await linked([1_000, 2_000]);
      const fileUrl = await claimed(url);
      let got = await (await visit(fileUrl, range(0, 2_999))).bytes();
      const end = got.indexOf(documents[1].bytes.subarray(0, 16)) + 2_000;
      await page(fileUrl, range(0, end - 2));
      t.same(await each(documents, (one) => one.standing()), ['busy 0', 'busy 0']);
      got = await (await visit(fileUrl, range(0, end - 1))).bytes();
      t.ok(got.includes(documents[1].bytes));
      t.equal((await postClaim(url, { from: ANOTHER_NETWORK })).status, 410);
      t.match(await recordOf(documents[0]), { stage: 'spent' }, 'it is no archive yet');
      got = Buffer.concat([got, await (await visit(fileUrl, range(end))).bytes()]);
      t.same(await contentsOf(got), listing(documents));
      await each(documents, (one) => one.journalled('sent'));
    },

    async 'rule 12: a document that left in a broken bundle is on record, and its owner is told'(
      t,
    ) {
      const { url, message, chat, documents } = await linked([1_000, LARGE, 1_000]);
      const from = ANOTHER_NETWORK;
      (await (await visit(await claimed(url, { from }), { from })).read(100_000)).drop();
      await documents[0].reaches('free 1');
      const breaks = await each(documents, async (one) => (await one.events('interrupted'))[0]);
      t.has(breaks[0], { bytes: 1_000, mayBeWhole: true, address: from });
      t.ok(breaks[1].bytes > 90_000 && !breaks[1].mayBeWhole);
      t.ok(breaks[2].bytes === 0 && !breaks[2].mayBeWhole);
      const handovers = await each(documents, async (one) => (await recordOf(one)).handover);
      t.same(handovers, ['uncertain', 'begun', 'begun']);
      t.match((await page(url)).text, 'broke after some of the documents had been sent');

      await api.post(`/documents/${documents[0].id}/recall`);
      t.match((await toldOfRecall(chat)).text, documents[0].name);
      await comesToSay(chat, message, /broke after some of the documents/);
    },

    async 'rule 13: an unreadable document costs nothing, and the download resumes'(t) {
      const { url, documents } = await linked([400_000, 1_000]);
      const path = await documents[1].path();
      await rename(path, `${path}.away`);
      const fileUrl = await claimed(url);
      const { received, broken } = await (await visit(fileUrl)).read();
      t.ok(broken);
      t.match(await documents[1].journalled('interrupted'), [{ reason: 'unreadable' }]);
      t.equal(await documents[1].standing(), 'free 0');
      await rename(`${path}.away`, path);
      const rest = await (await visit(fileUrl, range(received.length))).bytes();
      t.same(await contentsOf(Buffer.concat([received, rest])), listing(documents));
    },

    async 'documents that were stored with no CRC are bundled, and get one'(t) {
      const { chat, key, documents, sendingId } = await linked([70_000, 1_500_000]);
      const crcs = sql.unsafe`select crc32 from documents where sending_id = ${sendingId} order by id`;
      const stored = String(await database.anyFirst(crcs));
      t.match(stored, /^\d+,\d+$/);
      await database.query(
        sql.unsafe`update documents set crc32 = null where sending_id = ${sendingId}`,
      );
      const { url } = await tapForLink(chat, key);
      t.same(await contentsOf(await download(url)), listing(documents));
      await waitFor(async () => String(await database.anyFirst(crcs)) === stored, 'the CRCs');
    },

    async "an erasure takes a client's bundles along"(t) {
      const { url, code, sendingId, documents } = await linked([10, 20]);
      t.equal((await api.post(`/clients/${code}/erasure`, { confirm: code })).status, 200);
      t.equal((await page(url)).status, 404);
      t.notOk(
        await database.exists(sql.unsafe`
        select from link_documents where document_id = ${documents[0].id}
        union all select from sendings where id = ${sendingId}
      `),
      );
    },
  };

  await t.test('a bundle', async (t) => {
    t.jobs = Object.keys(scenes).length;
    await Promise.all(Object.entries(scenes).map(([name, scene]) => t.test(name, scene)));
  });
}
