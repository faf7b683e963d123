import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { sql } from 'slonik';
import t from 'tap';
import { WEEKDAYS } from '../../../services/domain/reminders/policy.ts';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { talonWith } from '../../cli/run-talon.ts';
import { launchBrowser } from '../../support/browser.ts';
import { signIn } from '../../support/console.ts';
import { addDocument, buttonsOf, addRecipient, tapForLink } from '../../support/deliveries.ts';
import { startStack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { monthEnd } from '../console/month-end.ts';
import { followUpByKeyboard } from './follow-up-pages.ts';

const stack = await startStack(t, {
  office: { timeZone: 'Asia/Vladivostok' },
  policies: {
    notices: { quietFor: '0s' },
    reminders: {
      workingDays: WEEKDAYS,
      workingHours: { from: '00:00', until: '24:00' },
      stuckAfter: '0s',
    },
  },
});
const { api, database } = stack;
const viewer = await signIn(stack, 'viewer');
const browser = await launchBrowser(t);
const talon = talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey });

const board = async (query: string): Promise<any[]> =>
  (await api.get(`/board?limit=1000&${query}`)).body.documents;
const stageOf = async (id: string) => (await api.get(`/documents/${id}/record`)).body.stage;
const reaches = (id: string, stage: string) =>
  waitFor(async () => (await stageOf(id)) === stage, `the stage ${stage}`);
const download = async (url: string) => (await fetch(url, { method: 'POST' })).arrayBuffer();

const batch = await database.oneFirst(sql.unsafe`
  insert into batches (name, state, created_by) values ('=March', 'released', 'host') returning id
`);

await t.test('280 of 300 download: the board lists exactly the other 20', async (t) => {
  const clients = await seedClients(database, 'firm', 300, 7_000);
  const clientIds = clients.map(({ clientId }) => clientId);
  await seedDocuments(database, clientIds, 300, { oweNotices: false });
  const steps = ['notified', 'issued', 'spent', 'sent', 'confirmed'];
  const expected = clients.map((_, n) =>
    n < 20 ? ['no-account', 'blocked', 'waiting', ...steps][n % 6] : steps[3 + (n % 2)],
  );
  const events = clients.flatMap(({ clientId, accountId }, n) =>
    steps
      .slice(0, steps.indexOf(expected[n]) + 1)
      .map((type) => ({ type, clientId, accountId, n })),
  );
  const at = (stage: string) =>
    sql.array(
      clients.filter((_, n) => expected[n] === stage).map(({ accountId }) => accountId),
      'int8',
    );
  for (const change of [
    sql.unsafe`update documents set batch_id = ${batch} where client_id is not null`,
    sql.unsafe`delete from bindings where account_id = any(${at('no-account')})`,
    sql.unsafe`update accounts set blocked_at = now() where id = any(${at('blocked')})`,
    sql.unsafe`
      insert into events (at, type, client_id, account_id, document_id)
      select now() + n * n * interval '1 s', type, "clientId", "accountId", d.id
      from json_to_recordset(${JSON.stringify(events)}::json)
        as e (type text, "clientId" uuid, "accountId" bigint, n int)
      join documents d on d.client_id = "clientId"
    `,
  ]) {
    await database.query(change);
  }

  const others = expected.slice(0, 20).map((stage, n) => `firm-${n + 1} ${stage}`);
  const listed = (rows: any[]) => rows.map(({ client, stage }) => `${client} ${stage}`).sort();
  t.same(listed(await board(`batch=${batch}&stage=outstanding`)), others.toSorted());
  const { stdout } = await talon('--json', 'board', '--stage', 'outstanding');
  t.same(listed(JSON.parse(stdout).documents), others.toSorted());
  const { body } = await viewer.get(`/board/documents?batch=${batch}&stage=outstanding`);
  t.match(body, 'Collected: 280 of 300');
  t.same(new Set(body.match(/(?<=<small>)firm-\d+/g)), new Set(others.map((o) => o.split(' ')[0])));
  t.match(body, 'may or may not have the file');
  const { counts, timeline } = (await api.get(`/board/progress?batch=${batch}`)).body;
  t.match(counts, { sent: 140, confirmed: 140, spent: 3, recalled: 0 });
  t.same([timeline[0].collected, timeline.at(-1).collected], [0, 280]);
  t.equal((await talon('calls')).stdout.match(/^firm-/gm)?.length, 8);
});

await t.test(
  'pages and exports hold each client document once, no canary or media, and no formula',
  async (t) => {
    await database.query(sql.unsafe`select store_canary(1, 'a', 'b')`);
    await database.query(sql.unsafe`
    insert into documents (id, kind, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
    select gen_random_uuid(), 'media', max(id), 'clip.mp4', '', 'video/mp4', 1, 'a', 'b' from accounts
  `);
    const ids = [];
    for (let after = ''; ;) {
      const { body } = await api.get(`/board?limit=70${after}`);
      ids.push(...body.documents.map(({ id }) => id));
      if (!body.next) break;
      after = `&after=${body.next}`;
    }
    t.same([ids.length, new Set(ids).size], [300, 300]);
    const file = join(stack.dir, 'board.csv');
    await talon('board', '--export', file);
    for (const text of [(await viewer.get('/board/export')).body, await readFile(file, 'utf8')]) {
      const rows: any[] = parse(text, { delimiter: ';', bom: true, columns: true });
      t.same(
        rows.map(({ ID }) => ID),
        ids,
      );
      t.match(rows[0], {
        Batch: "'=March",
        'Added (Asia/Vladivostok)': /^\d{4}-\d\d-\d\d \d\d:\d\d$/,
      });
    }
  },
);

await t.test("dates are the office's, and a filter that names nothing is refused", async (t) => {
  await api.post('/clients', { code: 'dated', name: 'Example' });
  const { id } = await addDocument(stack, 'dated');
  await database.query(sql.unsafe`
    with noted as (insert into board_changes (document_id) values (${id}))
    update documents set created_at = '2020-01-31T14:00Z' where id = ${id}
  `);
  t.match(await board('from=2020-02-01&to=2020-02-01'), [{ id, stage: 'no-account' }]);
  t.same(await board('to=2020-01-31'), []);
  for (const [query, status] of [
    ['from=2020-02-30', 400],
    ['from=2020-02-02&to=2020-02-01', 400],
    ['stage=lost', 400],
    ['client=nobody', 404],
    [`batch=${id}`, 404],
  ] as const) {
    t.equal((await viewer.get(`/board/export?${query}`)).status, status, query);
  }
});

await t.test('a real delivery passes each stage, and its record prints on one page', async (t) => {
  const { code, chat, telegramId } = await stack.boundClient();
  const { id } = await addDocument(stack, code, 40_000, 'Акт <b>№7.pdf');
  await reaches(id, 'notified');
  const { url } = await tapForLink(chat, `doc:${id}`);
  t.equal(await stageOf(id), 'issued');
  await download(url);
  await reaches(id, 'sent');
  const confirm = await waitFor(
    async () =>
      (await chat.messages()).flatMap(buttonsOf).find(({ text }) => /received/.test(text)),
    'the button that confirms',
  );
  await chat.tap(1, confirm.callback_data);
  t.equal(await stageOf(id), 'confirmed');
  await api.delete(`/clients/${code}/accounts/${telegramId}`);
  await api.post(`/documents/${id}/recall`);

  const record = (await api.get(`/documents/${id}/record`)).body;
  t.match(record, {
    stage: 'recalled',
    collectedAt: String,
    accounts: [{ account: telegramId, invitedBy: /^key:/, boundAt: String, unboundAt: String }],
  });
  const page = await viewer.page(browser);
  for (const language of ['ru', 'en']) {
    await viewer.post('/language', { language });
    await page.goto(`/console/documents/${id}/record`);
    const file = join(stack.dir, 'record.pdf');
    await writeFile(file, await page.pdf({ format: 'A4' }));
    const { stdout } = await execa('pdftotext', ['-raw', file, '-']);
    t.equal(stdout.split('\f').length - 1, 1, 'one page');
    const words = record.events.map((event) => event.words[language]);
    const facts = ['Акт <b>№7.pdf', record.document.sha256, `${telegramId}`, 'GMT+10', ...words];
    t.same(
      facts.filter((fact) => !stdout.replace(/\s+/g, ' ').includes(fact)),
      [],
    );
  }
});

await t.test('the bot reminds a client, and tells staff of a link out of retries', async (t) => {
  const staff = stack.chat(71);
  await staff.send(`/start ${(await api.post('/staff/invitations', { name: 'Clerk' })).body.code}`);
  const recipient = await addRecipient(stack, { language_code: 'ru' });
  const { document, url } = await recipient.linked({ retryCap: 0, leaseMs: 1_000 });
  await fetch(url, { method: 'POST', redirect: 'manual' });
  await database.query(sql.unsafe`
    with
      bound as (update bindings set created_at = now() - interval '3 days' where account_id = ${recipient.accountId}),
      added as (update documents set created_at = now() - interval '3 days' where id = ${document.id}),
      noted as (insert into board_changes (document_id) values (${document.id}))
    delete from reminder_days
  `);
  await document.journalled('reminded');
  t.ok((await recipient.chat.messages()).some(({ text }) => text.startsWith('Напоминаем')));
  const told = await waitFor(
    async () => (await staff.messages()).find(({ text }) => text.includes('out of retries')),
    'a message to staff',
  );
  t.match(told.text, recipient.code);
  t.match((await viewer.get('/calls')).body, recipient.code);
  await recipient.issue(document.id);
  t.notMatch((await viewer.get('/calls')).body, recipient.code);
});

await t.test('the board updates by itself, and keeps the focus and the place', async (t) => {
  const page = await viewer.page(browser);
  await page.clock.install();
  await page.goto('/console/board/documents');
  const link = page.locator('#rows tbody tr:nth-child(30) a').first();
  await link.focus();
  const place = () =>
    page.evaluate(() => {
      const focused = document.activeElement as HTMLAnchorElement;
      return { href: focused.href, top: focused.getBoundingClientRect().top };
    });
  const before = await place();
  await addDocument(stack, 'dated', 100, 'newcomer.pdf');
  await page.clock.fastForward(5_000);
  await page.getByText('newcomer.pdf').waitFor();
  const after = await place();
  t.equal(after.href, before.href);
  t.ok(Math.abs(after.top - before.top) <= 1);
});

await t.test('staff follow up by keyboard, on a phone', (t) =>
  followUpByKeyboard(t, stack, browser),
);

await t.test('an office runs its month end through the console', (t) =>
  monthEnd(t, stack, browser, { clients: 6, files: 20, fileBytes: 2_000 }),
);
