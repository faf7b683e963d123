import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import t from 'tap';
import { talonWith } from '../cli/run-talon.ts';
import { sheetXml, workbookOf } from '../platform/workbook.ts';
import { call } from '../support/api.ts';
import { launchBrowser } from '../support/browser.ts';
import { signIn } from '../support/console.ts';
import { writeFolder } from '../support/folder.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { serveOffice } from './served-office.ts';

const office = await serveOffice(t);
const { api, owner: database } = office;
const dir = await temporaryDir(heldBy(t));
const talon = talonWith({ TALON_URL: office.publicUrl, TALON_API_KEY: office.apiKey }, dir);
const postBytes = (
  path: string,
  body: string | Buffer<ArrayBuffer>,
  apiKey = office.apiKey,
  headers = {},
) =>
  call(`${office.publicUrl}/api/v1${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}`, ...headers },
    body,
  });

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
  await writeFolder(dir, {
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
    await writeFolder(dir, { 'known.csv': `${HEADER};Debt\nI1;First;;Anna;555-0199;none;5` });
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

    await importRows('', ['0077;Zeros', "'77;Bare"]);
    t.same(reasons(await importRows('update=true', ['77;Zeros;;Anna'])), ['2 lost-zeros']);
    t.match(await clientOf('77'), { name: 'Bare', contacts: { length: 0 } });
  },
);

await t.test('an import gives and takes access as a change by hand would', async (t) => {
  const limited = await signIn(office, 'sender', 'Lena Limited');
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

await t.test('an import with a digest does what the dry run showed, or nothing', async (t) => {
  const list = (name: string) =>
    workbookOf({
      A: sheetXml([
        ['Код', 'Наименование'],
        ['0034', name],
      ]),
    });
  await writeFile(join(dir, 'list.xlsx'), list('Shown'));
  const run = (...flags: string[]) => talon('client', 'import', 'list.xlsx', '--update', ...flags);
  const [, digest] = /--digest (\w+)/.exec((await run('--dry-run')).stdout)!;
  const apply = (name: string) =>
    postBytes(`/client-imports?update=true&digest=${digest}`, Buffer.from(list(name)));
  t.equal((await apply('Never shown')).status, 409);
  await api.post('/clients/0034/name', { name: 'By a colleague' });
  t.match(await run('--digest', digest!), { exitCode: 1, stderr: /changed since that dry run/ });
  t.equal((await clientOf('0034')).name, 'By a colleague');
  await api.post('/clients/0034/name', { name: 'Example Two' });
  t.equal((await apply('Shown')).status, 200);
  t.equal((await clientOf('0034')).name, 'Shown');
});

await t.test(
  'a manifest may be a workbook, and may name twins that are both clients',
  async (t) => {
    const plan = async (bytes: Buffer) => {
      const files = [{ path: 'a.pdf', size: 1, sha256: 'a'.repeat(64) }];
      return api.post('/batch-plans', { files, manifest: { content: bytes.toString('base64') } });
    };
    const { body } = await plan(
      workbookOf({
        A: sheetXml([
          ['File', 'Code'],
          ['a.pdf', '0012'],
        ]),
      }),
    );
    t.match(body.files, [{ verdict: 'send', client: '0012' }]);
    t.equal((await plan(Buffer.from('file;code\na.pdf;0077\nb.pdf;77'))).status, 200);
    t.equal((await plan(Buffer.from('file;code\na.pdf;0012\nb.pdf;12'))).status, 400);
  },
);

await t.test('a changed code leaves the old one nowhere', async (t) => {
  const add = (code: string, key = code) =>
    postBytes('/client-imports', `code;name\n${code};Mistyped`, office.apiKey, {
      'idempotency-key': encodeURIComponent(key),
    });
  await Promise.all([add('Опечатка.1'), add('Опечатка-1')]);
  await add('ОПЕЧАТКА.1');
  const path = `/clients/${encodeURIComponent('опечатка.1')}`;
  const { id } = (await api.get(path)).body;
  const undone = ['Опечатка.1', '0012', null].map((client) => ({
    type: 'recalled',
    id: 'x',
    client,
  }));
  await database.query(
    sql.unsafe`insert into pause (backup_at, undone) values (now(), ${sql.jsonb(undone)})`,
  );

  t.equal((await api.post(`${path}/code`, { code: 'I1' })).status, 409);
  const limited = { name: 'Limited', role: 'admin', clients: ['Опечатка.1'] };
  const { key } = (await api.post('/keys', limited)).body;
  for (const code of ['i1', 'free']) {
    const headers = { 'content-type': 'application/json' };
    t.equal((await postBytes(`${path}/code`, JSON.stringify({ code }), key, headers)).status, 403);
  }

  t.match(await talon('client', 'recode', 'опечатка.1', 'right'), { stdout: /has the code right/ });
  t.match(await api.post('/clients/right/code', { code: 'Right' }), {
    body: { id, code: 'Right' },
  });
  for (const code of ['Опечатка.1', 'ОПЕЧАТКА.1'])
    t.match((await add(code)).body.type, /already-done/);
  t.equal((await add('Опечатка-1')).headers.get('idempotent-replayed'), 'true');
  t.equal((await api.get(path)).status, 404);
  const paused = await database.oneFirst(sql.unsafe`delete from pause returning undone`);
  t.same(
    paused.map(({ client }: any) => client),
    ['Right', '0012', null],
  );
  const { events } = (await api.get('/journal?client=right')).body;
  t.equal(events.filter(({ type }: any) => type === 'code-changed').length, 2);
  t.notMatch(JSON.stringify(events), /Опечатка/i);
});

await t.test('the console imports what it showed, and changes a code', async (t) => {
  const page = await (await signIn(office, 'sender')).page(await launchBrowser(t));
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const press = (name: string) => page.getByRole('button', { name }).click();
  const path = join(dir, 'console.csv');
  async function choose(text: string) {
    await writeFile(path, text);
    await page.setInputFiles('[name=file]', path);
  }
  await page.goto('/console/import');
  await choose('code;name\n4,1E+09;Example');
  await page.getByText('Row 2: The spreadsheet has turned').waitFor();
  await writeFile(path, 'mended');
  await press('Preview');
  await page.getByText('Choose the file again.').waitFor();
  await choose('code;name\n4101;<b>Example</b>\n4102;Sample\nИтого;2');
  await page.getByText('Passed over as totals: row 4.').waitFor();
  await press('Add new clients: 2');
  await page.getByText('Clients added: 2.').waitFor();

  const buffer = workbookOf({
    A: sheetXml([
      ['code', 'name', 'phone', 'email'],
      [4102, 'Sample', '555-0101', 'none'],
    ]),
  });
  await page.setInputFiles('[name=file]', { name: 'a.xlsx', mimeType: 'application/zip', buffer });
  await page.getByText('This is not an e-mail address.').waitFor();
  await api.post('/clients/4102/name', { name: 'Renamed meanwhile' });
  await press('Update known clients: 1');
  await page.getByText('have changed since the preview').waitFor();
  t.match(await clientOf('4102'), { name: 'Renamed meanwhile', contacts: { length: 0 } });
  await press('Update known clients: 1');
  await page.getByText('Clients updated: 1.').waitFor();
  t.match(await clientOf('4102'), { name: 'Sample', contacts: [{ phone: '555-0101' }] });

  await page.goto('/console/clients/4102');
  await page.getByText('Change the code').click();
  for (const [code, shown] of [
    ['4101', 'Another client already has'],
    ['04102', 'Code: 04102'],
  ]) {
    await page.getByLabel('New code').fill(code!);
    await page.keyboard.press('Enter');
    await page.getByText(shown!).waitFor();
  }
  t.same(errors, []);
});
