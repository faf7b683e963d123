import { sql } from 'slonik';
import type { Test } from 'tap';
import { addDocument, LARGE, metric } from '../support/deliveries.ts';
import { ask } from '../support/incoming.ts';
import { addSending, listing } from '../support/sendings.ts';
import type { Stack } from '../support/stack.ts';
import { ANOTHER_NETWORK, page, visit } from '../support/visitor.ts';
import {
  formsIn,
  signInByPass,
  signInFromBot,
  type Form,
  type InboxVisitor,
} from '../support/web-inbox.ts';
import { contentsOf } from '../support/zip.ts';

/** Presses a download button, and follows the browser's two redirects up to the file's URL. */
async function press(visitor: InboxVisitor, form: Form) {
  const made = await visitor.submit(form);
  if (made.status !== 307) throw new Error(`No link, but ${made.status}`);
  const claimed = await visitor.submit({ ...form, action: made.location! });
  if (claimed.status !== 303) throw new Error(`No claim, but ${claimed.status}`);
  return { url: made.location!, fileUrl: claimed.location! };
}

const namesIn = (markup: string) =>
  formsIn(markup).flatMap(({ label }) => /^Download (.+\.pdf)/.exec(label)?.[1] ?? []);

export async function checkDocuments(t: Test, stack: Stack) {
  const { publicUrl, api, database } = stack;
  async function signedInClient() {
    const client = await stack.boundClient();
    const visitor = await signInFromBot(publicUrl, client.chat);
    const button = async (label: string) => (await visitor.open()).form(label);
    return { ...client, visitor, button };
  }

  await t.test(
    'the list goes by sending, can be searched, and keeps users’ text as text',
    async (t) => {
      const { code, visitor } = await signedInClient();
      t.match((await visitor.open()).text, 'There are no documents yet');
      const names = ['Счёт №7.pdf', 'R&D costs.pdf'];
      const { id, documents } = await addSending(stack, code, [10, 10], {
        title: '<b>November</b>',
        names,
      });
      await database.query(sql.unsafe`
      with noted as (update sendings set note = ${'Pay by the 28th\n<script>'} where id = ${id})
      insert into documents (id, client_id, name, media_type, size_bytes, sha256, wrapped_key, created_at)
      select gen_random_uuid(), client_id, 'old-' || n || '.pdf', media_type, 1, sha256, wrapped_key,
        created_at - n * interval '1 day'
      from documents, generate_series(1, 30) n where id = ${documents[0].id}
    `);
      const first = (await visitor.open()).text;
      t.match(
        first,
        /&lt;b&gt;November&lt;\/b&gt;[^]*2 documents[^]*Pay by the 28th\n&lt;script&gt;/,
      );
      t.equal(formsIn(first).filter(({ label }) => label.includes('Download all')).length, 1);
      const turn = async (from: string, rel: string) =>
        (await visitor.open(new RegExp(`rel="${rel}" href="(.+?)"`).exec(from)![1])).text;
      const second = await turn(first, 'next');
      t.same([namesIn(first).length, namesIn(second)], [30, ['old-29.pdf', 'old-30.pdf']]);
      t.same(namesIn(await turn(second, 'prev')), namesIn(first));

      const found = async (q: string) =>
        (await visitor.open(`/my?${new URLSearchParams({ q })}`)).text;
      t.same(namesIn(await found('счет 7')), [names[0]]);
      t.same(namesIn(await found('november')), names.toReversed());
      t.match(await found('"><i>\0%'), /value="&quot;&gt;&lt;i&gt; %"[^]*Nothing was found/);
      t.same(namesIn((await visitor.open(`/my/sendings/${id}`)).text), names.toReversed());
      t.equal(namesIn((await visitor.open('/my?page=older.1.x')).text).length, 30);
      for (const path of ['/my/sendings/x', '/my/documents/x', '/my/other']) {
        t.equal((await visitor.open(path)).status, 404, path);
      }
    },
  );

  await t.test('a button gives a new link once its own has no repeat left', async (t) => {
    const { code, visitor, button } = await signedInClient();
    const document = await addDocument(stack, code);
    const form = await button('act.pdf');
    for (let presses = 0; presses < 5; presses++) {
      t.same(await (await visit((await press(visitor, form)).fileUrl)).bytes(), document.bytes);
    }
    t.equal((await document.links()).length, 2);
  });

  await t.test('an uncollected sending comes before an open request', async (t) => {
    const { code, visitor, button } = await signedInClient();
    const document = await addDocument(stack, code);
    await ask(stack, code, ['Bank statement']);
    t.match((await visitor.open()).text, /act\.pdf[^]*Bank statement/);
    await (await visit((await press(visitor, await button('act.pdf'))).fileUrl)).bytes();
    await document.journalled('sent');
    t.notMatch((await visitor.open()).text, /act\.pdf[^]*Bank statement/);
  });

  await t.test('a double tap makes one link, whose token is kept nowhere', async (t) => {
    const { code, visitor, button, chat } = await signedInClient();
    const document = await addDocument(stack, code);
    const form = await button('act.pdf');
    const taps = await Promise.all(Array.from({ length: 5 }, () => press(visitor, form)));
    t.equal(new Set(taps.map(({ fileUrl }) => fileUrl)).size, 1);
    const [{ url, fileUrl }] = taps;
    t.same(await (await visit(fileUrl)).bytes(), document.bytes);
    await document.journalled('sent');
    t.same(await press(visitor, form), taps[0], 'a late second tap too');
    t.equal((await document.links()).length, 1);
    t.match((await visitor.open()).text, /✓ downloaded \d+ \w+ \d{4}, \d\d:\d\d GMT/);

    const token = /\/d\/(\w+)/.exec(url)![1];
    t.notOk(
      await database.exists(sql.unsafe`select from links where strpos(links::text, ${token}) > 0`),
    );
    t.notOk((await stack.logs()).includes(token));
    t.notOk(
      await database.exists(
        sql.unsafe`select from notices where document_id = ${document.id} and link_id is not null`,
      ),
      'the chat is owed nothing',
    );

    const refusal = await page(url, { from: ANOTHER_NETWORK });
    t.match(refusal, { status: 410, text: `href="/my/documents/${document.id}">New link` });
    const again = (await visitor.open(`/my/documents/${document.id}`)).form('Download');
    t.match((await visitor.submit(again)).location, new RegExp(`/d/(?!${token})`));
    await chat.tap(1, `doc:${document.id}`);
    t.same(
      (await document.links()).map(({ state }) => state),
      ['spent', 'revoked', 'free'],
      'the bot’s link replaces it',
    );
  });

  await t.test('a button whose link has ended makes a new one, up to the limit', async (t) => {
    const { code, visitor, button } = await signedInClient();
    const member = stack.chat(6_000_000_001);
    await member.send(
      `/start ${(await api.post('/staff/invitations', { name: 'Clerk', role: 'sender' })).body.code}`,
    );
    const document = await addDocument(stack, code);
    const [one, other] = [await button('act.pdf'), await button('act.pdf')];
    const urls: string[] = [];
    for (const form of [one, other, one, other, one, other])
      urls.push((await visitor.submit(form)).location!);
    t.equal(new Set(urls).size, 6);
    t.match(await visitor.submit(one), { status: 409, text: 'reached the limit' });
    t.match(await document.events('refused'), [{ reason: 'reissue-limit' }]);
    t.ok(
      await database.exists(
        sql.unsafe`select from notices where kind = 'reissue-limit' and document_id = ${document.id}`,
      ),
      'staff are told',
    );
    t.equal(metric(await stack.metrics('inbox'), 'talon_link_requests_total{outcome="limit"}'), 1);
    for (const url of [urls[0], urls[0].replace('lang=en', 'lang=ru'), urls[5]]) {
      t.notMatch((await page(url)).text.split('<body>')[1], /t\.me|\bbot\b|бот[ауо]\b/);
    }
  });

  await t.test(
    'a running download is cut only after a question, or by the end of the pass',
    async (t) => {
      const { code } = await stack.boundClient();
      const pass = (await api.post(`/clients/${code}/passes`)).body;
      const visitor = await signInByPass(pass);
      const document = await addDocument(stack, code, LARGE);
      const button = async () => (await visitor.open()).form('act.pdf');
      const first = await visit((await press(visitor, await button())).fileUrl);
      const question = await visitor.submit(await button());
      t.match(question, { status: 409, text: 'being downloaded right now' });
      t.equal((await document.links()).length, 1);

      const { url, fileUrl } = await press(visitor, question.form('Stop it'));
      const second = await visit(fileUrl);
      await api.delete(`/passes/${pass.id}`);
      t.ok((await first.read()).broken);
      t.ok((await second.read()).broken);
      t.match(await page(url), { status: 410, text: 'href="/my">My documents' });
    },
  );

  await t.test('no link is made during a pause, or to what is withdrawn', async (t) => {
    const { code, visitor, button } = await signedInClient();
    const { id, documents } = await addSending(stack, code, [10, 20, 30]);
    const [all, first] = [await button('Download all'), await button('act-1.pdf')];
    await database.query(sql.unsafe`insert into pause (backup_at) values (now())`);
    for (const form of [all, first])
      t.match(await visitor.submit(form), { status: 409, text: 'paused' });
    await database.query(sql.unsafe`delete from pause`);

    const before = (await visitor.submit(all)).location!;
    await api.post(`/documents/${documents[0].id}/recall`);
    t.match(await visitor.submit(first), { status: 410, text: 'has withdrawn' });
    t.match(await page(before), { status: 410, text: `href="/my/sendings/${id}">New link` });
    const archive = await (await visit((await press(visitor, all)).fileUrl)).bytes();
    t.same(
      await contentsOf(archive),
      listing(documents.slice(1)),
      'the same button now gives the rest',
    );
  });

  await t.test(
    '“I received it” counts only after a download, and staff learn of an untold recall',
    async (t) => {
      const { code } = await stack.boundClient();
      const visitor = await signInByPass((await api.post(`/clients/${code}/passes`)).body);
      const { documents } = await addSending(stack, code, [10, 20]);
      const list = await visitor.open();
      const confirm = async () =>
        (
          await visitor.open(
            (await visitor.submit(list.form('I received it'))).location!.split('#')[0],
          )
        ).text;
      t.match(await confirm(), 'Please download first');
      await (await visit((await press(visitor, list.form('act-1.pdf'))).fileUrl)).bytes();
      t.match(await confirm(), /Thank you[^]*I received it/);
      t.same(
        await Promise.all(documents.map(async (each) => (await each.events('confirmed')).length)),
        [1, 0],
      );
      await api.post(`/documents/${documents[0].id}/recall`);
      t.match(await documents[0].events('recall-untold'), [{ reason: 'pass' }]);
    },
  );
}
