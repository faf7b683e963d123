import { hash, randomBytes, randomUUID } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { sql } from 'slonik';
import t from 'tap';
import { launchBrowser } from '../../support/browser.ts';
import { offerSignIn, signIn } from '../../support/console.ts';
import { addDocument, tapForLink } from '../../support/deliveries.ts';
import { IN_FULL } from '../../support/length.ts';
import { startStack } from '../../support/stack.ts';
import { clientPages } from './client-pages.ts';
import { corrections } from './corrections.ts';
import { everyPage } from './every-page.ts';
import { folderPages } from './folder-pages.ts';
import { guide } from './guide.ts';
import { newSecrets } from './new-secrets.ts';
import { sendings } from './sendings.ts';
import { staffPages } from './staff-pages.ts';

const stack = await startStack(t, {
  office: { timeZone: 'Asia/Vladivostok' },
  policies: { documents: { maxSize: '2MB' } },
});
const { api, database } = stack;
const member = await signIn(stack, 'admin', 'Office manager');
const browser = await launchBrowser(t);
const AWKWARD = 'Счёт №7, ООО "Ромашка" 100%.pdf';

const get = async (path: string): Promise<string> => (await member.get(path)).body;
const stored = async (code: string) =>
  (await api.get(`/documents?client=${code}`)).body.documents.toReversed();

await t.test('without scripts, one signs in, adds a client and sends files', async (t) => {
  const page = await browser.newPage({ javaScriptEnabled: false });
  page.setDefaultTimeout(120_000);
  const { url, staff } = await offerSignIn(stack, 'sender');
  await page.goto(url);
  await page.getByRole('button', { name: 'Sign in as' }).press('Enter');
  await page
    .getByRole('navigation')
    .getByRole('link', { name: 'Clients', exact: true })
    .press('Enter');
  await page.getByText('Add a client').press('Enter');
  await page.getByLabel('Code', { exact: true }).fill('007');
  await page.getByLabel('Name', { exact: true }).fill('Ёлка <b> & Co');
  await page.keyboard.press('Enter');
  const files = [AWKWARD, 'act.pdf'].map((name) => ({
    name,
    mimeType: 'application/pdf',
    // Wherever a chunk of it ends, the form's boundary might be beginning.
    buffer: Buffer.from(randomBytes(100_000).toString('hex').replaceAll(/./g, '\r\n--$&')),
  }));
  await page.getByLabel('Choose files').setInputFiles(files);
  await page.getByRole('button', { name: 'Send to Ёлка <b> & Co' }).press('Enter');
  await page.getByText('Files sent: 2.').waitFor();
  t.same(
    (await stored('007')).map(({ name, sha256 }) => [name, sha256]),
    files.map(({ name, buffer }) => [name, hash('sha256', buffer)]),
  );
  t.match((await api.get('/journal?type=document-added')).body.events[0], {
    actor: `staff:${staff.id}`,
    address: '127.0.0.1',
  });
  for (const path of ['/d/x', '/f/x', '/api/v1/clients']) {
    t.same(await page.context().cookies(stack.publicUrl + path), [], `no cookie goes to ${path}`);
  }
  await page.close();
});

await t.test('in a form, a refused file is named and the others go on', async (t) => {
  await api.post('/clients', { code: 'mixed', name: 'Example' });
  const sizes = { 'a.pdf': 10, 'empty.pdf': 0, 'huge.pdf': 5e6, 'a\u202e.pdf': 1e6, 'b.pdf': 20 };
  const files = Object.entries(sizes).map(([name, size]) => new File([randomBytes(size)], name));
  const { body } = await member.postFiles('/clients/mixed/documents', files);
  t.match(body, /empty\.pdf.*is empty.*huge\.pdf.*size limit.*Rename the file/s);
  t.same(
    (await stored('mixed')).map(({ name, size }) => `${name} ${size}`),
    ['a.pdf 10', 'b.pdf 20'],
  );
  const broken = await member.request('/clients/mixed/documents', {
    method: 'POST',
    headers: { 'content-type': 'multipart/form-data; boundary=b', 'x-form-token': member.token },
    body: '--b\r\nContent-Disposition: form-data; name="files"; filename="c.pdf"\r\n\r\nhalf of it',
  });
  t.equal(broken.status, 400);
  t.equal((await stored('mixed')).length, 2, 'half a file is not stored');
});

await t.test('dropped files wait for the button, and each shows how it went', async (t) => {
  await api.post('/clients', { code: 'drop', name: 'Example Bakery' });
  const page = await member.page(browser, { viewport: { width: 360, height: 700 } });
  const faults: unknown[] = [];
  page.on('pageerror', (error) => faults.push(error));
  page.on('console', (line) => /Content.Security/i.test(line.text()) && faults.push(line.text()));
  await page.goto('/console/clients/drop');
  const dataTransfer = await page.evaluateHandle(`(() => {
    const transfer = new DataTransfer();
    for (const [name, size] of [[${JSON.stringify(AWKWARD)}, 9], ['empty.pdf', 0], ['huge.pdf', 4e7], ['wrong.pdf', 1]])
      transfer.items.add(new File([new Uint8Array(size)], name));
    return transfer;
  })()`);
  await page.dispatchEvent('.drop', 'drop', { dataTransfer });
  await page.getByRole('button', { name: 'Remove: wrong.pdf' }).click();
  t.same(await stored('drop'), []);
  await page.getByRole('button', { name: 'Send to Example Bakery' }).click();
  await page.getByText('Sent: 1. Not sent: 2.').waitFor();
  t.match(await page.locator('.uploads li').allTextContents(), [/Sent$/, /empty,/, /size limit/]);
  await page.getByRole('link', { name: AWKWARD }).waitFor();
  t.equal((await stored('drop')).length, 1);
  t.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), 'fits a phone');

  await api.post('/clients', { code: 'formula', name: '=1+1' });
  await page.goto('/console/invitations');
  await page.getByRole('button', { name: 'Make the invitations' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download as CSV' }).click(),
  ]);
  const csv = await text(await download.createReadStream());
  const urls = await page.locator('.slip code').allTextContents();
  t.equal(urls.length, 4);
  t.same(csv.match(/http:[^;]+/g), urls, 'the table has the invitations of the sheet');
  const code = /formula;'=1\+1;\S+start=(\w+)/.exec(csv)![1];
  await stack.chat(81).send(`/start ${code}`);
  t.match(await get('/clients/formula'), /Invited by"><div>Office manager/);
  t.notMatch(await get('/clients?accounts=none'), 'formula');
  t.same(faults, []);
  await page.close();
});

await t.test('search takes words of a name, a client or a code, as plain text', async (t) => {
  const found = async (path: string, search: string) => {
    const { body } = await api.get(`/${path}?search=${encodeURIComponent(search)}`);
    return body[path].map((row) => row.code ?? `${row.client} ${row.name}`);
  };
  t.same(await found('clients', 'ЕЛКА'), ['007']);
  t.same(await found('clients', '%'), []);
  t.same(await found('documents', 'счет №7 bakery'), [`drop ${AWKWARD}`]);
  t.same(await found('documents', '007 ACT'), ['007 act.pdf']);
  t.same(await found('documents', '_'), []);
  t.match(await get('/documents?q=act'), 'Ёлка &lt;b&gt; &amp; Co');
  t.equal((await member.get('/documents?q=%00')).status, 400);
});

await t.test('a recall asks first and says who has the file; so does an unbinding', async (t) => {
  const { code, chat, telegramId } = await stack.boundClient();
  const document = await addDocument(stack, code);
  const recall = `/documents/${document.id}/recall`;
  t.match(await get(recall), 'No download of it has been completed');
  const { url } = await tapForLink(chat, `doc:${document.id}`);
  await (await fetch(url, { method: 'POST' })).arrayBuffer();
  await document.journalled('sent');
  t.match(await get(recall), /already been downloaded by a link issued to: User/);
  t.same(await document.events('recalled'), []);
  await member.post(recall);
  t.match(
    await get(`/documents/${document.id}`),
    /Recalled on .*GMT\+10.*was recalled.*Office manager.*handed over every byte/s,
  );
  await member.post(`/clients/${code}/accounts/${telegramId}/unbind`);
  t.same((await api.get(`/clients/${code}/accounts`)).body.accounts, []);
  await member.post(`/clients/${code}/name`, { name: 'Renamed Ltd' });
  t.match(await get(`/journal?client=${code}`), /was renamed.*Renamed Ltd.*was unbound/s);
});

await t.test('a document without a client appears nowhere', async (t) => {
  const id = randomUUID();
  await database.query(sql.unsafe`
    with added as (
      insert into documents (id, kind, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
      select ${id}, 'media', min(id), 'private.mp4', 'private.mp4', 'video/mp4', 1, sha256('a'), sha256('b')
      from accounts returning id, account_id
    )
    insert into events (type, document_id, account_id, address)
    select 'claimed', id, account_id, '192.0.2.7' from added
  `);
  for (const path of ['', '/documents', '/documents?q=mp4', '/journal']) {
    t.notMatch(await get(path), /private\.mp4|192\.0\.2\.7/, path);
  }
  t.equal((await member.get(`/documents/${id}`)).status, 404);
});

await t.test('the journal pages back to its first event, and keeps its filter', async (t) => {
  await database.query(sql.unsafe`
    insert into events (type, bytes) select 'repeated', n from generate_series(1, 70) n
  `);
  const first = await get('/journal?type=repeated');
  const next = /rel="next" href="\/console([^"]+)"/.exec(first)![1].replace('&amp;', '&');
  const sizes = [...(first + (await get(next))).matchAll(/<small>(\d+) B/g)].map(([, n]) => +n);
  t.same(
    sizes,
    Array.from({ length: 70 }, (_, index) => 70 - index),
  );
});

await t.test('a key is shown once and works until it is revoked', async (t) => {
  const { body } = await member.submit('/keys', { name: 'Ledger', role: 'viewer' });
  const key = /class="secret">(\w+)/.exec(body)![1];
  const headers = { authorization: `Bearer ${key}` };
  const status = async () => (await fetch(`${stack.publicUrl}/api/v1/staff`, { headers })).status;
  t.equal(await status(), 200);
  const list = await get('/keys');
  t.notMatch(list, key);
  await member.post(/\/console(\S+)" aria-label="Revoke: Ledger/.exec(list)![1]);
  t.equal(await status(), 401);
});

await t.test('a pause shows on every page until an admin resumes', async (t) => {
  await database.query(sql.unsafe`insert into pause (backup_at) values (now())`);
  t.match(await get('/clients'), 'are paused');
  await member.post('/pause');
  t.notMatch(await get('/clients'), 'are paused');
});

await t.test('a client’s people', (t) => clientPages(t, stack, browser));
if (IN_FULL) await t.test('limits and leaving', (t) => staffPages(t, stack, browser, member));
await t.test('sending a folder', (t) => folderPages(t, stack, browser));
await t.test('sendings', (t) => sendings(t, stack, browser));
await t.test('corrections', (t) => corrections(t, stack, browser));
await t.test('new secrets', (t) => newSecrets(t, stack, browser, member));
await t.test('the guide has small pictures, and the refusals’ own words, in each language', (t) =>
  guide(t, stack),
);

if (IN_FULL)
  await t.test('every page fits a phone, works by keyboard and passes axe-core', (t) =>
    everyPage(t, stack, browser, member),
  );

await t.test('refusals come in the chosen language, and keep what was typed', async (t) => {
  const switched = await member.post('/language', { language: 'ru', back: '//elsewhere.example' });
  t.equal(switched.headers.get('location'), '/console');
  t.match(await member.post('/clients', { code: '007', name: 'Typed "name"' }), {
    status: 409,
    body: /код уже занят.*value="Typed &quot;name&quot;"/s,
  });
  t.match(await member.get('/clients/nobody'), { status: 404, body: /с таким кодом нет/ });
});
