import { hash } from 'node:crypto';
import { join } from 'node:path';
import { sql } from 'slonik';
import t from 'tap';
import { applyRetention } from '../../services/domain/documents/retention.ts';
import { talonWith } from '../cli/run-talon.ts';
import { call } from '../support/api.ts';
import { launchBrowser } from '../support/browser.ts';
import { signIn } from '../support/console.ts';
import { buttonsOf, tapForLink } from '../support/desk.ts';
import { writeFolder } from '../support/folder.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { storedFiles } from './stored-files.ts';

const stack = await startStack(t, {
  policies: {
    batches: { undoWindow: '1h' },
    documents: { maxSize: '1MB' },
    notices: { quietFor: '0s' },
  },
});
const { api, database } = stack;
const talon = talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey }, stack.dir);

type Files = Record<string, string>;
const offer = (files: Files, choices = {}) => ({
  files: Object.entries(files).map(([path, content]) => ({
    path,
    size: Buffer.byteLength(content),
    sha256: hash('sha256', content),
  })),
  ...choices,
});
const postBytes = (path: string, body: string, apiKey = stack.apiKey) =>
  call(`${stack.publicUrl}/api/v1${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}` },
    body,
  });
const outcomes = (plan: any) => plan.files.map((file: any) => file.reason ?? file.verdict);
const dryRun = async (files: Files, choices?: object) =>
  outcomes((await api.post('/batch-plans', offer(files, choices))).body);
const open = async (files: Files, choices?: object) =>
  (await api.post('/batches', { name: 'March', ...offer(files, choices) })).body;

async function upload(files: Files, choices?: object) {
  const { batch, files: planned } = await open(files, choices);
  for (const { number, path, verdict } of planned) {
    if (verdict === 'send') await postBytes(`/batches/${batch.id}/files/${number}`, files[path]);
  }
  return batch.id as string;
}

/** Sends a batch, and moves the end of its undo window to now. */
async function release(id: string) {
  await api.post(`/batches/${id}/send`);
  await database.query(sql.unsafe`update batches set release_at = now() where id = ${id}`);
  return waitFor(async () => {
    const { body } = await api.get(`/batches/${id}`);
    return body.state === 'released' && body;
  }, 'the release');
}

const documentsOf = async (code: string) =>
  (await api.get(`/documents?client=${code}`)).body.documents;
const messagesLike = async (chat: any, words: RegExp) =>
  (await chat.messages()).filter(({ text }: any) => words.test(text));
const told = (chat: any, words: RegExp) =>
  waitFor(async () => (await messagesLike(chat, words))[0], `a message like ${words}`);

await t.test('an import adds every new client or none, and renames nobody', async (t) => {
  const count = async () => (await api.get('/clients')).body.clients.length;
  const csv = '\ufeffИНН;Наименование\r\n0012;Example One\r\n';
  const refused = await postBytes('/client-imports', `${csv}7,71E+09;Example Two`);
  t.match(refused, { status: 400, body: { detail: /^Row 3: .*Nothing was changed/ } });
  t.match((await postBytes('/client-imports?dryRun=true', csv)).body.clients, [{ code: '0012' }]);
  t.equal(await count(), 0);

  const twice = await Promise.all([1, 2].map(() => postBytes('/client-imports', csv)));
  t.same(twice.map(({ body }) => body.clients[0].outcome).sort(), ['added', 'known']);
  t.match((await postBytes('/client-imports', 'code,name\n12,Example One')).body.detail, /zeros/);
  await writeFolder(stack.dir, {
    'clients.csv': 'code,name\n0012,Other\n0034,Example Two\nTotal,2',
  });
  t.match(await talon('client', 'import', 'clients.csv'), {
    exitCode: 0,
    stdout: /Added: 1.*not renamed: 1.*row 2: 0012 is Example One, not Other.*as totals: row 4/s,
  });
  t.equal((await api.get('/clients/0012')).body.name, 'Example One');
});

const HEADER = 'Код;Наименование;Ответственный;Контактное лицо;Телефон;E-mail';
const importRows = async (query: string, rows: string[], apiKey?: string) =>
  (await postBytes(`/client-imports?${query}`, [HEADER, ...rows].join('\n'), apiKey)).body.clients;
const addMember = async (name: string, clients: string[] | null = null) =>
  (await api.post('/staff/invitations', { name, clients })).body.staff.id as string;
const clientOf = async (code: string) => (await api.get(`/clients/${code}`)).body;
const reasons = (clients: any[]) =>
  clients.flatMap(({ skipped = [] }) => skipped.map(({ row, reason }: any) => `${row} ${reason}`));

await t.test('an import takes members and contacts, and says what it left', async (t) => {
  const id = await addMember('Алёна Королёва');
  await Promise.all(['Ivan Petrov', 'Petrov Ivan'].map((name) => addMember(name)));
  await api.delete(`/staff/${await addMember('Gone Away')}`);
  const many = Array.from({ length: 21 }, (_, at) => `m${at}@example.com`);
  const clients = await importRows('', [
    'i1;One;КОРОЛЕВА  алена;Anna;555-0101;a@example.com',
    'i2;Two;Ivan Petrov;;none;',
    'i1;One;;Boris;;b@example',
    `i3;Three;Gone Away;;;${many.join(',')}`,
    'i4;Four;Алёна Королёва',
    'i4;Four;Somebody Else',
  ]);
  t.same(reasons(clients).sort(), [
    ...['3 ambiguous-member', '3 bad-phone', '4 bad-email', '5 too-many-contacts'],
    ...['5 unknown-member', '6 two-members', '7 two-members'],
  ]);
  const stored = await Promise.all(['i1', 'i2', 'i3', 'i4'].map(clientOf));
  t.same(
    stored.map(({ responsible, contacts }) => [responsible?.id ?? null, contacts.length]),
    [
      [id, 2],
      [null, 0],
      [null, 20],
      [null, 0],
    ],
  );
  t.same(stored[0].contacts[0], { name: 'Anna', phone: '555-0101', email: 'a@example.com' });
});

await t.test(
  'known clients change only on request, and lose nothing to an empty cell',
  async (t) => {
    const before = await clientOf('i1');
    await writeFolder(stack.dir, { 'known.csv': `${HEADER};Debt\nI1;First;;Anna;555-0199;none;5` });
    const run = async (...flags: string[]) =>
      (await talon('client', 'import', 'known.csv', ...flags)).stdout;
    t.match(
      await run(),
      /with --update: 1.*name: One → First.*555-0101.* → .*555-0199.*Not taken: 1.*“none”.*not read: Debt/s,
    );
    t.match(await run('--update', '--dry-run'), /Would update: 1/);
    t.same(await clientOf('i1'), before);
    t.match(await run('--update'), /Updated: 1/);
    const [anna, boris] = before.contacts;
    const contacts = [{ ...anna, phone: '555-0199' }, boris];
    t.same(await clientOf('i1'), { ...before, name: 'First', contacts });
    t.notMatch(await run('--update'), /Updated/);

    await importRows('', ['0077;Zeros', '77;Bare']);
    t.same(reasons(await importRows('update=true', ['77;Zeros;;Anna'])), ['2 lost-zeros']);
    t.match(await clientOf('77'), { name: 'Bare', contacts: { length: 0 } });
  },
);

await t.test('an import gives and takes access as a change by hand would', async (t) => {
  const limited = await signIn(stack, 'sender', 'Lena Limited');
  await api.post(`/staff/${limited.staff.id}/clients`, { clients: ['i2'] });
  const { key } = (await api.post('/keys', { name: 'Importer', role: 'sender' })).body;
  const rows = ['i2;Two', 'i3;Three', 'i5;Five'].map((row) => `${row};Lena Limited`);
  for (const query of ['dryRun=true', 'update=true']) {
    t.same(reasons(await importRows(query, rows, key)), ['3 limited-member', '4 limited-member']);
  }
  t.equal((await clientOf('i2')).responsible.id, limited.staff.id, 'she reached it already');
  t.equal((await limited.get('/clients/i3')).status, 404);

  await importRows('update=true', rows);
  const invitations = sql.unsafe`
    select from invitations where created_by = ${`staff:${limited.staff.id}`} and cancelled_at is null
  `;
  await limited.post('/clients/i3/invitations');
  t.ok(await database.exists(invitations));
  await importRows('update=true', ['i3;Three;Алёна Королёва'], key);
  t.equal((await limited.get('/clients/i3')).status, 404);
  t.notOk(await database.exists(invitations), 'her invitation ends with her reach');
});

await t.test('an undone batch leaves no trace for the client', async (t) => {
  const { code, chat } = await stack.boundClient();
  const files = { [`${code}/secret.pdf`]: 'undone' };
  const before = await storedFiles(stack.documentsDir);
  t.same(await dryRun(files), ['send']);
  t.same(await dryRun(files, { folder: '0012 Example' }), ['folder-disagrees']);
  t.same(await dryRun(files, { folder: '0099 Example' }), ['unknown-code']);
  t.same((await api.get('/batches')).body.batches, [], 'a dry run changes nothing');

  const id = await upload(files);
  t.match((await api.post(`/batches/${id}/send`)).body, { state: 'waiting', files: 1 });
  t.same(await dryRun(files), ['in-waiting-batch']);
  const hidden = await database.oneFirst(
    sql.unsafe`select document_id from batch_files where batch_id = ${id}`,
  );
  await chat.send('/documents');
  await chat.tap(1, `doc:${hidden}`);
  t.notMatch(JSON.stringify(await chat.messages()), /secret\.pdf|\/d\//);
  t.equal((await api.post(`/batches/${id}/recall`)).status, 409);

  t.match(await talon('batch', 'undo', id), { exitCode: 0, stdout: /No client saw any of it/ });
  t.equal((await api.post(`/batches/${id}/send`)).status, 409);
  t.notOk(await database.exists(sql.unsafe`select from notices where kind = 'document'`));
  t.notOk(
    await database.exists(
      sql.unsafe`select from events where document_id = ${hidden} and type <> 'refused'`,
    ),
  );
  t.same(await dryRun(files), ['send']);
  await stack.kill('office');
  await stack.start('office');
  const isClean = async () => (await storedFiles(stack.documentsDir)).length === before.length;
  await t.resolves(waitFor(isClean, 'the deletion of its file'));
});

await t.test('an upload that is not the planned file reaches nobody', async (t) => {
  const files = { '0012/a.pdf': 'for one', '0034/a.pdf': 'for two' };
  const { batch } = await open(files);
  const put = (number: number, body: string) =>
    postBytes(`/batches/${batch.id}/files/${number}`, body);
  t.match(await put(0, 'for two'), { status: 409, body: { type: /other-content/ } });
  t.equal((await put(2, 'for two')).status, 404);
  t.match(await Promise.all([put(1, 'for two'), put(1, 'for two')]), [
    { status: 204 },
    { status: 204 },
  ]);
  t.match((await api.post(`/batches/${batch.id}/send`)).body.type, /batch-incomplete/);
  t.match(await open(files), {
    batch: { id: batch.id },
    files: [{ uploaded: false }, { uploaded: true }],
  });

  await api.post(`/batches/${batch.id}/send?partial=true`);
  t.equal((await put(0, 'for one')).status, 409);
  t.match(await release(batch.id), { files: 1, planned: 2 });
  t.same(await documentsOf('0012'), []);
  t.match(await documentsOf('0034'), [{ name: 'a.pdf', sha256: hash('sha256', 'for two') }]);
});

await t.test('a plan that has changed since it was seen is refused', async (t) => {
  const files = { '0012_0056.pdf': 'x', '0056/b.pdf': 'y' };
  const { digest } = (await api.post('/batch-plans', offer(files))).body;
  await api.post('/clients', { code: '0056', name: 'Example Three' });
  t.match((await open(files, { digest })).type, /plan-changed/);
});

await t.test('two batches with the same file send it once', async (t) => {
  const shared = { '0056/act.pdf': 'once' };
  const ids = [await upload(shared), await upload({ ...shared, '0056/bill.pdf': 'more' })];
  await Promise.all(ids.map(release));
  t.same((await documentsOf('0056')).map(({ name }: any) => name).sort(), ['act.pdf', 'bill.pdf']);
});

await t.test('a folder goes out once, in one message, and is recalled', async (t) => {
  const { code, chat, telegramId } = await stack.boundClient();
  await writeFolder(join(stack.dir, 'out'), {
    [`${code}/Счёт.pdf`.normalize('NFD')]: 'first',
    [`${code}/act.pdf`]: 'second',
    [`${code}_memo.pdf`]: 'third',
    [`${code}/empty.pdf`]: '',
    [`${code}/huge.pdf`]: Buffer.alloc(1_000_001),
    [`${code}/0012_act.pdf`]: 'misfiled',
    [`${code}/~$act.docx`]: 'lock',
    [`${code}/.DS_Store`]: 'view',
    [`${code}/Thumbs.db`]: 'view',
  });
  const runs = await Promise.all([1, 2].map(() => talon('batch', 'send', 'out')));
  for (const { exitCode, stdout, stderr } of runs) {
    t.same([exitCode, stderr], [1, '']);
    t.match(stdout, /Ignored: 3.*empty.pdf +The file is empty.*huge.pdf .*Held: 1.*0012_act.pdf/s);
  }
  const waiting = (await api.get('/batches')).body.batches.filter(
    ({ state }: any) => state === 'waiting',
  );
  for (const { id } of waiting.reverse()) await release(id);
  const [{ id }] = waiting;
  const notice = await told(chat, /new document/i);
  t.match(notice.text, /^3 new documents.*Счёт\.pdf/s);
  t.equal((await api.post(`/batches/${id}/undo`)).status, 409);
  t.match((await talon('batch', 'send', 'out')).stdout, /Sent before: 3.*Nothing to send/s);

  const { url } = await tapForLink(chat, buttonsOf(notice)[0].callback_data);
  await call(url, { method: 'POST' });
  const unused = await tapForLink(chat, buttonsOf(notice)[1].callback_data);
  const { stdout } = await talon('batch', 'recall', id, '--json');
  const { state, taken } = JSON.parse(stdout);
  t.match(
    [state, taken.length, taken],
    ['recalled', 1, [{ client: code, account: telegramId, whole: true }]],
  );
  t.equal((await call(unused.url)).status, 410);
  t.equal((await messagesLike(chat, /new document/i)).length, 1);
  const again = { [`${code}/act.pdf`]: 'second' };
  t.same(await dryRun(again), ['recalled'], 'what was recalled does not go out again by itself');
  t.same(await dryRun(again, { resendRecalled: true }), ['send']);
});

await t.test('other content under a known name is a correction only when asked', async (t) => {
  const { code, chat } = await stack.boundClient();
  const old = (await api.upload(code, 'act.pdf', 'wrong')).body;
  const { url } = await tapForLink(chat, `doc:${old.id}`);
  const files = { [`${code}/act.pdf`]: 'right' };
  t.same(await dryRun(files), ['changed']);
  const clashing = { ...files, [`${code}/b/act.pdf`]: 'other', [`${code}/c/act.pdf`]: 'right' };
  t.same(await dryRun(clashing, { changed: 'replace' }), ['same-name', 'same-name', 'copy']);

  const id = await upload(files, { changed: 'replace' });
  await api.post(`/batches/${id}/send`);
  t.equal((await call(url)).status, 200, 'the old one stands while the batch can be undone');
  await release(id);
  const [corrected, superseded] = await documentsOf(code);
  t.match(superseded, { id: old.id, supersededBy: corrected.id, recalledAt: /^\d/ });
  t.equal((await call(url)).status, 410);
  await t.resolves(told(chat, /corrected version replaces/));
  const viewer = await signIn(stack, 'viewer');
  t.match(
    (await viewer.get(`/documents/${old.id}`)).body,
    RegExp(`A corrected version replaced this document.*href="/console/documents/${corrected.id}"`),
  );
  const list = (await viewer.get(`/documents?client=${code}`)).body;
  t.same([/>Superseded</.test(list), />Recalled</.test(list)], [true, false]);

  const replace = (client: string, id: string) =>
    postBytes(`/clients/${client}/documents?name=act.pdf&replaces=${id}`, 'again');
  t.equal((await replace('0012', corrected.id)).status, 409, "another client's");
  t.equal((await replace(code, old.id)).status, 409, 'superseded already');
  await writeFolder(stack.dir, { 'third.pdf': 'third' });
  t.match(await talon('send', code, 'third.pdf', '--replaces', corrected.id), { exitCode: 0 });
  const [third, second] = await documentsOf(code);
  t.equal(second.supersededBy, third.id);
});

await t.test('a file that retention deleted goes again, unless it had been recalled', async (t) => {
  await api.post('/clients', { code: 'aged', name: 'Example Aged' });
  await api.upload('aged', 'kept.pdf', 'kept');
  const wrong = (await api.upload('aged', 'wrong.pdf', 'wrong')).body;
  await api.post(`/documents/${wrong.id}/recall`);
  await database.query(sql.unsafe`
    update documents set created_at = now() - interval '2 days'
    where client_id = (select id from clients where code = 'aged')
  `);
  await applyRetention(database, 86_400_000, new AbortController().signal);
  const files = { 'aged/kept.pdf': 'kept', 'aged/wrong.pdf': 'wrong' };
  t.same(await dryRun(files), ['send', 'recalled']);
  t.match(await release(await upload(files)), { files: 1 });
});

await t.test('the console imports clients, and sends, undoes and recalls a folder', async (t) => {
  const page = await (await signIn(stack, 'sender')).page(await launchBrowser(t));
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const csv = (text: string) => ({
    name: 'a.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(text),
  });
  await page.goto('/console/import');
  await page.setInputFiles('[name=file]', csv('code;name\n4,1E+09;Example'));
  await page.getByText('Row 2: The spreadsheet has turned').waitFor();
  await page.setInputFiles(
    '[name=file]',
    csv('code;name\n4101;<b>Example</b>\n4102;Sample\nИтого;2'),
  );
  await page.getByText('Passed over as totals: row 4.').waitFor();
  await page.getByRole('button', { name: 'Add new clients: 2' }).click();
  await page.getByText('Clients added: 2.').waitFor();
  await page.setInputFiles('[name=file]', csv('code;name;phone;email\n4102;Sample;555-0101;none'));
  await page.getByText('This is not an e-mail address.').waitFor();
  await page.getByRole('button', { name: 'Update known clients: 1' }).click();
  await page.getByText('Clients updated: 1.').waitFor();
  t.match((await clientOf('4102')).contacts, [{ phone: '555-0101' }]);

  const folder = await writeFolder(join(stack.dir, 'March'), {
    '4101_act.pdf': 'act',
    'scans/scan.pdf': 'scan',
    'Счёт №4102.pdf': 'unsure',
  });
  await page.goto('/console/batches/new');
  await page.setInputFiles('[name=files]', folder);
  await page.getByText('Held: 2').waitFor();
  await page.getByText('<b>Example</b>').waitFor();
  await page.getByRole('button', { name: 'Send (files: 1, clients: 1)' }).click();
  await page.getByRole('timer').waitFor();
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByText('No client saw any of it').waitFor();

  await page.goto('/console/batches/new');
  await page.getByText('Manifest and corrections').click();
  await page.setInputFiles(
    '[name=manifest]',
    csv('Файл;Код\nscan.pdf;4102\n4101_act.pdf;4101\nlost.pdf;4101\nИтого;'),
  );
  await page.setInputFiles('[name=files]', folder);
  await page.getByText('not in the folder: 1').waitFor();
  await page.getByText('Passed over as totals: row 5.').waitFor();
  await page.getByRole('button', { name: 'Send (files: 2, clients: 2)' }).click();
  await page.getByRole('timer').waitFor();
  await release(page.url().split('/').at(-1)!);
  t.match(await documentsOf('4101'), [{ sha256: hash('sha256', 'act') }]);
  t.match(await documentsOf('4102'), [{ sha256: hash('sha256', 'scan') }]);

  await page.reload();
  await page.getByRole('link', { name: 'Recall' }).click();
  await page.getByRole('button', { name: 'Recall' }).click();
  await page.getByText('Nobody has taken a file.').waitFor();
  t.match(await documentsOf('4102'), [{ recalledAt: /^\d/ }]);
  t.same(errors, []);
});
