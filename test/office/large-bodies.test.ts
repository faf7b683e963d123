import { hash, randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import t from 'tap';
import { z } from 'zod';
import { MAX_BATCH_FILES } from '../../services/domain/batches/plan.ts';
import { MAX_FORM_BYTES } from '../../services/office/console/read-post.ts';
import type { Operation } from '../../services/office/operation.ts';
import { MAX_PLAN_BYTES } from '../../services/office/operations/batch-plans.ts';
import { MAX_LIST_ITEMS } from '../../services/office/operations/fields.ts';
import { OPERATIONS } from '../../services/office/operations/index.ts';
import { JSON_LIMITS } from '../../services/office/read-call.ts';
import { MAX_CSV_BYTES } from '../../services/platform/tables/read-table.ts';
import { inDays } from '../support/incoming.ts';
import { startDatabase } from '../support/postgres.ts';
import { startSmallestOffice } from './smallest-office.ts';

/** Plans and imports are this share of their largest, but for one plan. The long test takes 1. */
const SHARE = Number(process.env.BODY_SHARE ?? 0.05);

const postgres = await startDatabase(t);
const office = await startSmallestOffice(t, postgres);

const times = <T>(length: number, make: (n: number) => T) =>
  Array.from({ length }, (_, n) => make(n));
const codeOf = (n: number) => String(770_000_000_000 + n);
const nameOf = (n: number) => `ООО «Северо-Западная торговая компания ${n}»`;
const CLIENTS = 5_000 * SHARE;
await postgres.owner.query(sql.unsafe`
    insert into clients (code, name) select * from unnest(
      ${sql.array(times(CLIENTS, codeOf), 'text')},
      ${sql.array(times(CLIENTS, nameOf), 'text')}
    )
  `);

const mostFiles = times(MAX_BATCH_FILES, (n) => ({
  path:
    `${nameOf(n % CLIENTS)}/Бухгалтерская и налоговая отчётность/2027/Первый квартал/` +
    `Акт сверки взаимных расчётов по договору поставки № ${n} от 31 марта.pdf`,
  size: 200_000 + n,
  sha256: hash('sha256', String(n)),
}));
function planOf(files: typeof mostFiles) {
  const manifest = ['Файл;Код', ...files.map(({ path }, n) => `${path};${codeOf(n % CLIENTS)}`)];
  return { files, manifest: { content: Buffer.from(manifest.join('\n')).toString('base64') } };
}
const files = mostFiles.slice(0, MAX_BATCH_FILES * SHARE);
const plan = planOf(files);
// The longest list, of the clients that the import makes.
const codes = times(MAX_LIST_ITEMS, (n) => codeOf(n % (MAX_LIST_ITEMS * SHARE)));
const grants = { accounts: codes.map((client, n) => ({ client, account: 7_000_000_000 + n })) };

/** The largest body that an office really brings, and the status that shows it was worked on. */
const HONEST: Record<string, [body: object | string, status: number]> = {
  planBatch: [planOf(mostFiles), 200],
  openBatch: [{ ...plan, name: 'March' }, 201],
  saveMatchingRules: [
    {
      folderNames: times(files.length, (n) => ({
        name: nameOf(n),
        client: codeOf(n % CLIENTS),
      })),
    },
    200,
  ],
  importClients: [
    ['Код;Название', ...times(MAX_LIST_ITEMS * SHARE, (n) => `${codeOf(n)};${nameOf(n)}`)].join(
      '\n',
    ),
    200,
  ],
  askClients: [
    { clients: times(CLIENTS, codeOf), title: 'March', due: inDays(9), items: ['Acts'] },
    201,
  ],
  createKey: [{ name: 'Limited', clients: codes }, 201],
  inviteStaff: [{ name: 'Limited', clients: codes }, 201],
  limitStaff: [{ clients: codes }, 404],
  removeStaffAndGrants: [grants, 404],
  revokeKeyAndGrants: [grants, 404],
};
/** Their files pass through to the store. */
const STREAMED = ['addDocument', 'uploadBatchFile'];

const operations: readonly Operation[] = OPERATIONS;
const pathOf = (id: string) =>
  operations.find((each) => each.id === id).path.replace('{id}', randomUUID());

/** Each is as large as `maxBytes` or `JSON_LIMITS` lets it be, or passes one of the latter. */
function hostileBodies({ body, maxBodyBytes }: Operation) {
  const { listItems, values, stringBytes } = JSON_LIMITS;
  const fill = (piece: string, bytes = maxBodyBytes - 100) =>
    piece.repeat(bytes / Buffer.byteLength(piece));
  const list = (item: string, length = listItems) =>
    `[${times(Math.min(length, maxBodyBytes / (item.length + 2)), () => item).join()}]`;
  // One Cyrillic letter doubles what the whole string takes.
  const wide = `"я${fill('a', Math.min(stringBytes, maxBodyBytes / 2) - 100)}"`;
  const unknownKeys = (count: number) => `{${times(count, (n) => `"k${n}":0`).join()}}`;
  const { properties } = z.toJSONSchema(body, { io: 'input' });
  const inEachMember = (value: string) =>
    Object.keys(properties).map((key) => `{"${key}":${value}}`);
  const fewLists = values / listItems - 1;
  return {
    nesting: [fill('['), fill('{"a":')],
    'tiny values': [`[${fill('{},')}{}]`, list(list('{}', 1_000)), list(list('{}'), fewLists)],
    'unknown keys': [unknownKeys(maxBodyBytes / 14), ...inEachMember(list(unknownKeys(8)))],
    'wrong items': [
      ...inEachMember(list('{}')),
      ...inEachMember(list('"!"')),
      ...inEachMember(list(`{"accounts":${list('-1')}}`, fewLists)),
    ],
    'long strings': [`"я${fill('a')}"`, `{${wide}:0}`, `{"name":${wide},"folder":${wide}}`],
  };
}

await t.test('every operation that takes a large body is tried here', async (t) => {
  const large = operations.filter(({ maxBodyBytes, takesFile }) => maxBodyBytes || takesFile);
  t.same(large.map(({ id }) => id).sort(), [...Object.keys(HONEST), ...STREAMED].sort());
});

await t.test('a large plan is made in the console, twice at once', async (t) => {
  const body = JSON.stringify(plan);
  const answers = await Promise.all(times(2, () => office.page('/batches/plan', body)));
  t.has(answers, [{ status: 200 }, { status: 200 }]);
});

const planByNames = async () =>
  JSON.parse((await office.api('/batch-plans', JSON.stringify({ files }))).text);

await t.test('folders of clients who share all their words are suggested', async (t) => {
  t.equal((await planByNames()).suggestions.folders.length, CLIENTS);
});

for (const [id, [body, status]] of Object.entries(HONEST)) {
  await t.test(`${id} takes a large honest body`, async (t) => {
    const answer = await office.api(
      pathOf(id),
      typeof body === 'string' ? body : JSON.stringify(body),
    );
    t.equal(answer.status, status, answer.text.slice(0, 60));
    if (id === 'openBatch') t.equal(JSON.parse(answer.text).batch.planned, files.length);
  });
}

await t.test(
  'among four times as many clients they are asked about again, and then stay',
  async (t) => {
    t.ok((await planByNames()).suggestions.folders.length > 0);
    await office.api(pathOf('saveMatchingRules'), JSON.stringify(HONEST.saveMatchingRules[0]));
    // An update changes the order in which Postgres gives the rows.
    await postgres.owner.query(sql.unsafe`update clients set name = name where code like '%0'`);
    const planned = (await planByNames()).files;
    t.equal(planned.filter(({ client }, n) => client === codeOf(n % CLIENTS)).length, files.length);
  },
);

for (const operation of operations.filter(({ maxBodyBytes }) => maxBodyBytes)) {
  await t.test(`${operation.id} refuses hostile bodies, sent at once, briefly`, async (t) => {
    const path = pathOf(operation.id);
    for (const [shape, bodies] of Object.entries(hostileBodies(operation))) {
      const answers = await Promise.all(bodies.map((body) => office.api(path, body)));
      const others = answers.filter(({ status, text }) => status !== 400 || text.length > 6_000);
      t.same(others, [], shape);
    }
    const tooLarge = Buffer.alloc(operation.maxBodyBytes + 1, ' ');
    t.has(await office.api(path, tooLarge), { status: 413 });
    t.has(await office.api(path, tooLarge, { 'transfer-encoding': 'chunked' }), { status: 413 });
  });
}

await t.test('a refusal names the limit, or the first faults by their place', async (t) => {
  const told = async (body: string) => (await office.api('/batch-plans', body)).text;
  t.match(await told('['.repeat(9)), 'over 8 levels of nesting');
  t.match(await told(`[${'0,'.repeat(20_000)}0]`), 'a list of over 20000 items');
  t.match(await told(`{"files":[${'0,'.repeat(99)}0]}`), /files\.0: .*files\.9: [^:]*:[^:]*$/);
  const path = `${'[{,'.repeat(50)}\\"${'[{,'.repeat(50)}\\`;
  t.match(await told(JSON.stringify({ files: [{ ...files[0], path }] })), '"digest"');
});

const FORM = 'application/x-www-form-urlencoded';
const MULTIPART = 'multipart/form-data; boundary=b';
const part = (disposition: string, content: string) =>
  `--b\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${content}\r\n`;

await t.test("the console's plans and forms have the same limits", async (t) => {
  for (const path of ['/batches/sift', '/batches/plan', '/batches/answers', '/batches']) {
    const bodies = ['['.repeat(MAX_PLAN_BYTES), `[${'{},'.repeat(2e6)}{}]`];
    const answers = await Promise.all(bodies.map((body) => office.page(path, body)));
    t.has(answers, [{ status: 400 }, { status: 400 }], path);
  }
  const form = (body: string) => office.page('/keys', `name=a&role=sender&${body}`, FORM);
  t.has(await form('a&'.repeat(MAX_FORM_BYTES / 2 - 20)), { status: 413 });
  t.has(await form(`codes=${'!,'.repeat(MAX_FORM_BYTES / 2 - 20)}`), { status: 400 });
  t.has(await form(codes.map((code) => `clients=${code}`).join('&')), { status: 303 });
  const fields = `${part('name="a"', 'a').repeat(100_000)}--b--`;
  t.has(await office.page('/import/preview', fields, MULTIPART), { status: 413 });
});

await t.test('a hostile list of clients is refused', async (t) => {
  const bodies = [';', '\n', 'a\n', '"', 'a;b\n'].map(
    (piece) => `Code;Name\n${piece.repeat(MAX_CSV_BYTES / piece.length - 10)}`,
  );
  const answers = await Promise.all(bodies.map((body) => office.api('/client-imports', body)));
  t.same(
    answers.map(({ status }) => status),
    times(bodies.length, () => 400),
  );
});
