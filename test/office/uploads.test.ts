import { hash, randomBytes } from 'node:crypto';
import { request } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { sql } from 'slonik';
import t from 'tap';
import { startStack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { isProblem } from './is-problem.ts';
import { storedFiles } from './stored-files.ts';

const MAX_BYTES = 20_000_000;
const stack = await startStack(t, { policies: { documents: { maxSize: '20MB' } } });
const { api, database, documentsDir } = stack;
const { code, telegramId } = await stack.boundClient();
const path = `/api/v1/clients/${code}/documents`;
const authorization = `Bearer ${stack.apiKey}`;

const chunked = (...chunks: Buffer[]) => Readable.toWeb(Readable.from(chunks));
const uploadsCounted = async (outcome: string) =>
  Number((await stack.metrics('office')).match(`uploads_total{outcome="${outcome}"} (\\d+)`)[1]);

/** Waits until the store holds the documents' files and nothing else. */
async function nothingIsLeft(t, documentsBefore: number) {
  const ids = await database.anyFirst(sql.unsafe`select id from documents order by id`);
  t.equal(ids.length, documentsBefore, 'no row was added');
  await waitFor(async () => `${await storedFiles(documentsDir)}` === `${ids}`, 'a clean store');
}
const countDocuments = () => database.oneFirst(sql.unsafe`select count(*) from documents`);

await t.test('the counts of uploads start at zero', async (t) => {
  for (const outcome of ['added', 'repeated', 'empty', 'too-large', 'no-room', 'cut-short']) {
    t.equal(await uploadsCounted(outcome), 0, outcome);
  }
});

await t.test('an upload is a row, an event and a notice for each bound account', async (t) => {
  await stack.boundClient();
  const invitation = await api.post(`/clients/${code}/invitations`);
  await stack.chat(77).send(`/start ${invitation.body.code}`);
  const bytes = randomBytes(200_000);
  const { status, body } = await api.upload(code.toUpperCase(), 'Act.PDF', bytes);
  t.equal(status, 201);
  t.has(body, { client: code, name: 'Act.PDF', size: 200_000, sha256: hash('sha256', bytes) });
  t.equal(body.mediaType, 'application/pdf');
  const record = (await api.get(`/documents/${body.id}`)).body;
  t.same(body, { ...record, repeated: false, namesake: null });
  const owed = await database.anyFirst(sql.unsafe`
    select telegram_id from notices join accounts on accounts.id = account_id
    where kind = 'document' and document_id = ${body.id} order by 1
  `);
  t.same(owed, [77, telegramId]);
  t.equal(await uploadsCounted('added'), 1);
});

await t.test('a repeat is answered 201 with the first document, and leaves no file', async (t) => {
  const first = (await api.upload(code, 'twice.pdf', 'same')).body;
  const before = await countDocuments();
  const { status, body } = await api.upload(code, 'twice.pdf', 'same');
  t.same([status, body], [201, { ...first, repeated: true }]);
  t.equal(await uploadsCounted('repeated'), 1);
  const held = await api.post(`/clients/${code}/documents?name=twice.pdf&changed=hold`, 'other');
  t.match(held.body, { status: 409, type: /name-taken$/, document: first.id });
  await nothingIsLeft(t, before);
});

await t.test('names as people write them are kept', async (t) => {
  const names = ['Счёт №7, ООО "Ромашка" 100%.pdf', 'Акт_№1 <b> & [x]', '.env', 'a+b..c', '📎'];
  for (const name of [...names, `${'я'.repeat(127)}.`]) {
    t.equal((await api.upload(code, name, 'x')).body.name, name);
  }
  const fromMac = await api.upload(code, 'Счёт май.pdf'.normalize('NFD'), 'x');
  t.equal(fromMac.body.name, 'Счёт май.pdf');
});

await t.test("curl's form type changes nothing, and its unescaped name is explained", async (t) => {
  const bytes = Buffer.concat([Buffer.from('a=b&c=%20\r\n'), randomBytes(2_000_000)]);
  const args = ['-s', '--noproxy', '*', '-H', `authorization: ${authorization}`, '--data-binary'];
  const curl = async (name: string) => {
    const url = `${stack.publicUrl}${path}?name=${name}`;
    return JSON.parse((await execa('curl', [...args, '@-', url], { input: bytes })).stdout);
  };
  t.has(await curl(encodeURIComponent('Счёт')), { name: 'Счёт', sha256: hash('sha256', bytes) });
  t.match(await curl('Счёт'), { status: 400, detail: /Percent-encode/ });
});

await t.test(
  'a file in a form, or compressed, is refused rather than stored as it came',
  async (t) => {
    const before = await countDocuments();
    const form = new FormData();
    form.set('file', new Blob(['text']));
    const wrapped = [{ body: form }, { body: 'text', headers: { 'content-encoding': 'gzip' } }];
    for (const { body, headers } of wrapped) {
      const init = { method: 'POST', body, headers: { ...headers, authorization } };
      const answer = await fetch(`${stack.publicUrl}${path}?name=a.txt`, init);
      t.match(await answer.json(), { status: 415, detail: /--data-binary/ });
    }
    await nothingIsLeft(t, before);
  },
);

await t.test('a bad name is refused with its cause', async (t) => {
  const before = await countDocuments();
  const causes = {
    '../../etc/passwd': /no folder/,
    'C:\\Users\\act.pdf': /no folder/,
    '.': /not a file/,
    ' .. ': /not a file/,
    '': /is empty/,
    '  ': /is empty/,
    'a\0.pdf': /control character \\u0000/,
    'a.pdf\r\n': /control character \\u000d/,
    '\x9b2J': /control character \\u009b/,
    'act\u202efdp.exe': /control character \\u202e/,
    ['я'.repeat(128)]: /longer than 255 bytes/,
  };
  for (const [name, cause] of Object.entries(causes)) {
    isProblem(t, await api.upload(code, name, 'x'), 400, 'invalid-request', cause);
  }
  const queries = {
    '': /name: is required/,
    'name=a&name=b': /one string/,
    'name=%C0%EA%F2': /UTF-8/,
  };
  for (const [query, cause] of Object.entries(queries)) {
    const answer = await api.post(`/clients/${code}/documents?${query}`, {});
    isProblem(t, answer, 400, 'invalid-request', cause);
  }
  await nothingIsLeft(t, before);
});

await t.test('a refusal before the body is read reaches the sender', async (t) => {
  const before = await countDocuments();
  const large = Buffer.alloc(MAX_BYTES);
  for (let round = 0; round < 10; round += 1) {
    isProblem(t, await api.upload('nobody', 'a.pdf', large), 404, 'unknown-client', /"nobody"/);
    isProblem(t, await api.upload(code, 'a/b', chunked(large)), 400, 'invalid-request', /folder/);
  }
  await nothingIsLeft(t, before);
});

await t.test('the size limit is exact, declared or chunked, and empty is refused', async (t) => {
  const atLimit = Buffer.alloc(MAX_BYTES);
  t.equal((await api.upload(code, 'a', atLimit)).body.size, MAX_BYTES);
  t.equal((await api.upload(code, 'b', chunked(atLimit))).body.size, MAX_BYTES);
  const before = await countDocuments();
  for (const body of [Buffer.alloc(MAX_BYTES + 1), chunked(atLimit, Buffer.alloc(1))]) {
    const answer = await api.upload(code, 'a', body);
    isProblem(t, answer, 413, 'too-large', /20,000,000 bytes/);
  }
  for (const body of ['', chunked()]) {
    isProblem(t, await api.upload(code, 'a', body), 400, 'empty-file', /nothing was stored/);
  }
  await nothingIsLeft(t, before);
});

await t.test('the office keeps the size limit without nginx too', async (t) => {
  const before = await countDocuments();
  const socketPath = join(documentsDir, '../socket-office/office.sock');
  for (const framing of [{ 'content-length': MAX_BYTES + 1 }, { 'transfer-encoding': 'chunked' }]) {
    const headers = { authorization, ...framing };
    const answer = await new Promise((resolve, reject) => {
      request({ socketPath, path: `${path}?name=a`, method: 'POST', headers, agent: false })
        .on('response', (response) => resolve(json(response)))
        .on('error', reject)
        .end(Buffer.alloc(MAX_BYTES + 1));
    });
    t.match(answer, { type: 'urn:talon:problem:too-large', detail: /20,000,000 bytes/ });
  }
  await nothingIsLeft(t, before);
});

await t.test('an upload cut midway leaves nothing', async (t) => {
  const before = await countDocuments();
  for (const framing of [
    'Content-Length: 9000000\r\n',
    'Transfer-Encoding: chunked\r\n\r\n900000',
  ]) {
    const cutBefore = await uploadsCounted('cut-short');
    const socket = connect(Number(new URL(stack.publicUrl).port), '127.0.0.1');
    socket.write(`POST ${path}?name=cut HTTP/1.1\r\nHost: talon\r\n`);
    socket.write(`Authorization: ${authorization}\r\n${framing}\r\n`);
    socket.write(Buffer.alloc(3_000_000));
    await waitFor(async () => (await storedFiles(documentsDir)).length > before, 'a partial file');
    socket.destroy();
    await waitFor(async () => (await uploadsCounted('cut-short')) > cutBefore, 'the cut to count');
    await nothingIsLeft(t, before);
  }
});
