import { hash } from 'node:crypto';
import { join } from 'node:path';
import { sql } from 'slonik';
import t from 'tap';
import { applyRetention } from '../../services/domain/documents/retention.ts';
import { sheetXml, workbookOf } from '../platform/workbook.ts';
import { call } from '../support/api.ts';
import { launchBrowser } from '../support/browser.ts';
import { signIn } from '../support/console.ts';
import { buttonsOf, tapForLink } from '../support/deliveries.ts';
import { writeFolder } from '../support/folder.ts';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { answering } from './batches/answering.ts';
import { contents } from './batches/contents.ts';
import { matching } from './batches/matching.ts';
import { batchRig } from './batches/rig.ts';
import { sendings } from './batches/sendings.ts';
import { untidyFolders } from './batches/untidy-folders.ts';
import { storedFiles } from './stored-files.ts';

const stack = await startStack(t, {
  policies: {
    batches: { undoWindow: '1h' },
    documents: { maxSize: '1MB' },
    notices: { quietFor: '0s' },
  },
});
const { api, database } = stack;
const rig = batchRig(stack);
const { talon, offer, postBytes, dryRun, open, upload, release, documentsOf } = rig;

const messagesLike = async (chat: any, words: RegExp) =>
  (await chat.messages()).filter(({ text }: any) => words.test(text));
const told = (chat: any, words: RegExp) =>
  waitFor(async () => (await messagesLike(chat, words))[0], `a message like ${words}`);

await api.post('/clients', { code: '0012', name: 'Example One' });
await api.post('/clients', { code: '0034', name: 'Example Two' });

await t.test('an undone batch leaves no trace for the client', async (t) => {
  const { code, chat } = await stack.boundClient();
  const files = { [`${code}/secret.pdf`]: 'undone' };
  const before = await storedFiles(stack.documentsDir);
  t.same(await dryRun(files), ['send']);
  t.same(await dryRun(files, { folder: '0012 Example' }), ['folder-disagrees']);
  t.same(await dryRun(files, { folder: '0099 Example' }), ['folder-disagrees']);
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
  const files = { '0012_a.pdf': 'x', '0056/b.pdf': 'y' };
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
    'Unknown/0012_act.pdf': 'misfiled',
    [`${code}/~$act.docx`]: 'lock',
    [`${code}/.DS_Store`]: 'view',
    [`${code}/Thumbs.db`]: 'view',
  });
  const runs = await Promise.all([1, 2].map(() => talon('batch', 'send', 'out')));
  for (const { exitCode, stdout, stderr } of runs) {
    t.same([exitCode, stderr], [1, '']);
    t.match(stdout, /Ignored: 3.*empty.pdf .*The file is empty.*huge.pdf .*Held: 1.*Unknown/s);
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

  const { url } = await tapForLink(chat, buttonsOf(notice)[1].callback_data);
  await call(url, { method: 'POST' });
  const unused = await tapForLink(chat, buttonsOf(notice)[2].callback_data);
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

await t.test('the console sends, undoes and recalls a folder', async (t) => {
  const page = await (await signIn(stack, 'sender')).page(await launchBrowser(t));
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const csv = (text: string) => ({
    name: 'a.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(text),
  });
  await api.post('/clients', { code: '4101', name: '<b>Example</b>' });
  await api.post('/clients', { code: '4102', name: 'Sample' });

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

await t.test('in the console, a manifest is mended on disk and a lone 11 confirmed', async (t) => {
  const page = await (await signIn(stack, 'sender')).page(await launchBrowser(t));
  await api.post('/clients', { code: '11', name: 'Eleven' });
  const write = (code: string) =>
    writeFolder(stack.dir, {
      'list.xlsx': workbookOf({
        List: sheetXml([
          ['File', 'Code'],
          ['scan.pdf', code],
        ]),
      }),
    });
  const chooseManifest = () => page.setInputFiles('[name=manifest]', join(stack.dir, 'list.xlsx'));
  const folder = await writeFolder(join(stack.dir, 'May'), { '11/a.pdf': 'a', 'scan.pdf': 'b' });
  await write('#N/A');
  await page.goto('/console/batches/new');
  await page.getByText('Manifest and corrections').click();
  await chooseManifest();
  await page.setInputFiles('[name=files]', folder);
  await page.getByText('Row 2').waitFor();
  await write('4101');
  await page.getByRole('button', { name: 'Check again' }).click();
  await page.getByText('Choose the file again').waitFor();
  await chooseManifest();
  await page.getByRole('checkbox', { name: 'Eleven' }).check();
  await page.getByRole('button', { name: 'Confirm the ticked' }).click();
  await page.getByRole('button', { name: 'Send (files: 2, clients: 2)' }).waitFor();
  t.same(await rig.takeRules(), ['11: 11']);
  await api.post('/clients/11/erasure', { confirm: '11' });
});

await t.test('matching', (t) => matching(t, rig));
await t.test('answering', (t) => answering(t, rig));
await t.test('untidy folders', (t) => untidyFolders(t, rig));
await t.test('contents', (t) => contents(t, rig));
await t.test('sendings', (t) => sendings(t, rig));
