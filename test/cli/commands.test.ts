import { hash, randomBytes } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { sql } from 'slonik';
import t from 'tap';
import { recordEvents } from '../../services/domain/journal/events.ts';
import { startStack } from '../support/stack.ts';
import { corrections } from './corrections.ts';
import { leaving } from './leaving.ts';
import { limits } from './limits.ts';
import { people } from './people.ts';
import { TALON, talonWith } from './run-talon.ts';

const stack = await startStack(t, { policies: { documents: { maxSize: '30MB' } } });
const env = {
  TALON_URL: `${stack.publicUrl}/`,
  TALON_API_KEY: stack.apiKey,
  TZ: 'Asia/Vladivostok',
};
const dir = join(stack.dir, 'outbox');
await mkdir(dir);
const talon = talonWith(env, dir);
const talonJson = async (...args: string[]) => JSON.parse((await talon(...args, '--json')).stdout);

const NAME = 'Счёт №7, ООО "Ромашка" 100%.pdf';
const bytes = randomBytes(700_000);
await writeFile(join(dir, NAME), bytes);

await t.test('a client is added, invited, sent a file, and the file is recalled', async (t) => {
  const added = await talon('client', 'add', '007', 'Example', 'Trading');
  t.match(added, { exitCode: 0, stdout: /Added Example Trading as 007.*talon invite 007/s });
  const unheard = await talon('send', '007', join(dir, NAME), '--name', 'first.pdf');
  t.match(unheard, { exitCode: 0, stdout: /^Stored first.pdf \(700 kB\) for Example Trading/ });
  t.match(unheard.stderr, /^Nobody will be told yet.*talon invite 007$/s);

  const invited = await talon('invite', '007');
  t.match(invited.stdout, /works once, until .* GMT\+10/);
  await stack.chat(42).send(`/start ${/\?start=(\w+)/.exec(invited.stdout)[1]}`);
  t.match(await talonJson('account', 'list', '007'), { accounts: [{ account: 42 }] });

  const { documents, failures } = await talonJson('send', '007', NAME);
  t.same(failures, []);
  t.has(documents, [{ file: NAME, name: NAME, sha256: hash('sha256', bytes) }]);
  const { id } = documents[0];
  await stack.chat(42).tap((await stack.chat(42).messages())[0].message_id, `doc:${id}`);
  t.match((await talon('document', 'links', id)).stdout, /^\d+ +42 +free +0 /m);
  t.match((await talon('document', 'recall', id)).stdout, /is recalled from 007/);
  t.match(await talonJson('document', 'list', '--client', '007'), {
    documents: [{ id, recalledAt: /Z$/ }, { name: 'first.pdf' }],
  });
  t.equal((await talon('account', 'remove', '007', '42')).exitCode, 0);
  t.same(await talonJson('account', 'list', '007'), { accounts: [] });
});

await t.test('a bad file in a batch is named and refused, and the others go on', async (t) => {
  await mkdir(join(dir, 'folder'));
  await execa('mkfifo', [join(dir, 'pipe')]);
  const files = {
    'empty.pdf': '',
    'huge.zip': Buffer.alloc(30_000_001),
    'a\x1b[2J': bytes,
    ok: 'x',
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(dir, name), content);
  const result = await talon('send', '007', 'missing.pdf', 'folder', 'pipe', ...Object.keys(files));
  t.match(result, { exitCode: 1, stdout: /^Stored ok \(1 B\)[^\n]*$/ });
  for (const line of [
    /missing.pdf: There is no such file/,
    /folder: This is a folder/,
    /pipe: This is not a regular file/,
    /empty.pdf: The file is empty/,
    /huge.zip: .*limit/,
    /a\\u001b\[2J: name: holds the control character/,
  ]) {
    t.match(result.stderr, line);
  }
  t.notMatch(result.stderr, '\x1b');
});

await t.test('a rerun sends nothing twice, and a correction takes its signature along', (t) =>
  corrections(t, stack, talon, dir),
);

await t.test('progress shows on a terminal', async (t) => {
  const command = '"$NODE" "$TALON" send 007 "$FILE"';
  const { stdout } = await execa('script', ['-qec', command, '/dev/null'], {
    env: { ...env, NODE: process.execPath, TALON, FILE: join(dir, NAME) },
    stdin: 'ignore',
  });
  t.match(stdout, /\[#{20}\] 100% of 700 kB.*Stored/s);
});

await t.test('an error says what was found and what to type next', async (t) => {
  t.match(await talon('send', 'nobody', NAME), {
    exitCode: 1,
    stderr: /^talon: No client has the code "nobody".\n.*talon client list/,
  });
  const { stdout, stderr } = await talon('--json', 'client', 'add', '007', 'Other');
  t.equal(stdout, '');
  t.match(JSON.parse(stderr), { error: { kind: 'code-taken', message: /Example Trading/ } });
});

await t.test('keys and staff are made, listed and ended', async (t) => {
  const { stdout: key } = await talon('key', 'create', 'Reports', '--role', 'viewer');
  const asViewer = talonWith({ ...env, TALON_API_KEY: key });
  t.match(await asViewer('invite', '007'), { exitCode: 1, stderr: /needs the role sender/ });
  const { keys } = await talonJson('key', 'list');
  t.equal((await talon('key', 'revoke', keys.at(-1).id)).exitCode, 0);
  t.match(await asViewer('client', 'list'), { exitCode: 1, stderr: /revoked.*TALON_API_KEY/s });

  const { staff } = await talonJson('staff', 'invite', 'Chief', 'accountant');
  t.match((await talon('staff', 'list')).stdout, /sender +not bound +Chief accountant/);
  t.same(await talonJson('staff', 'remove', staff.id), { id: staff.id, removed: true });
});

await t.test("a client's people", (t) => people(t, stack));
await t.test('limits to some clients', (t) => limits(t, stack));
await t.test('leaving', (t) => leaving(t, stack));

await t.test('a list follows its pages to the end', async (t) => {
  const count = 2100 + (await stack.api.get('/clients')).body.clients.length;
  await stack.database.query(sql.unsafe`
    insert into clients (code, name) select 'c' || n, 'Example' from generate_series(1, 2100) n
  `);
  t.equal(new Set((await talonJson('client', 'list')).clients.map(({ id }) => id)).size, count);
  t.equal((await talon('client', 'list')).stdout.split('\n').length, 1 + count);
});

await t.test("the journal claims only what is known, and a stranger's text is inert", async (t) => {
  const documentId = crypto.randomUUID();
  const userAgent = 'Browser\x1b]0;title\x07\x9b2J\u202e\nforged line';
  await recordEvents(stack.database, [
    { type: 'sent', documentId, bytes: 5_000, address: '192.0.2.1', userAgent },
    { type: 'confirmed', documentId },
  ]);
  const { stdout } = await talon('journal', '--document', documentId);
  const [, sent, confirmed, ...others] = stdout.split('\n');
  t.match(sent, /GMT\+10 .* The server handed over every byte \(5 kB\); from 192.0.2.1/);
  t.match(sent, String.raw`Browser\u001b]0;title\u0007\u009b2J\u202e\u000aforged line`);
  t.match(confirmed, 'The client tapped “I received it”');
  t.same(others, []);
  const raw = (await talon('journal', '--document', documentId, '--json')).stdout;
  t.notMatch(raw, /[\x9b\u202e]/);
  t.equal(JSON.parse(raw).events[0].userAgent, userAgent);
});
