import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { sql } from 'slonik';
import t from 'tap';
import { verifyFile } from '../../services/cli/proofs/verify-file.ts';
import { recordEvents } from '../../services/domain/journal/events.ts';
import { TALON, talonWith } from '../cli/run-talon.ts';
import { signIn } from '../support/console.ts';
import { addDocument, addRecipient, metric, sendingOf, tapForLink } from '../support/deliveries.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { whileUncommitted } from '../support/postgres.ts';
import { allSealed } from '../support/seal.ts';
import { startStack } from '../support/stack.ts';
import { download, sha256 } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { signInFromBot } from '../support/web-inbox.ts';
import { startAuthority } from './authority.ts';
import { signedText, verifyIndependently } from './second-verifier.ts';

t.setTimeout(300_000);
const held = heldBy(t);
const [authority, dir] = [await startAuthority(held), await temporaryDir(held)];
const stack = await startStack(t, {
  monitoring: true,
  timestampUrl: authority.url,
  policies: { notices: { quietFor: '0s' } },
});
const { api, database } = stack;
const access = { TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey };
const talon = talonWith(access, dir);
const offline = talonWith({}, dir);
const readJson = async (name: string) => JSON.parse(await readFile(join(dir, name), 'utf8'));
const leavesOf = ({ events }) => events.map(({ leaf }) => JSON.parse(leaf));

const recipient = await addRecipient(stack);
const stranger = await stack.boundClient();
const colleague = stack.chat(777_000_111);
await colleague.send(
  `/start ${(await api.post(`/clients/${recipient.code}/invitations`)).body.code}`,
);
const { document, url } = await recipient.linked({ name: 'Акт «март».pdf' });
await document.journalled('notified', 2);
await download(url);
await download((await tapForLink(colleague, `doc:${document.id}`)).url);
await stranger.chat.tap(1, `doc:${document.id}`);
await document.journalled('sent', 2);
await document.journalled('refused');
const sending = await sendingOf(stack, document.id);

await t.test('a proof is one file that holds with no server, and says what it shows', async (t) => {
  t.match(await talon('document', 'proof', document.id, 'proof.json'), { exitCode: 0 });
  const proof = await readJson('proof.json');
  verifyIndependently(proof);
  t.match(proof.documents, [{ id: document.id, sha256: sha256(document.bytes) }]);
  t.notMatch(JSON.stringify(proof), new RegExp(`no-right|${stranger.telegramId}|${stranger.code}`));

  const { exitCode, stdout } = await offline('verify', 'proof.json');
  t.equal(exitCode, 0);
  t.match(stdout, `Акт «март».pdf, for Example Client 1 (${recipient.code})`);
  t.match(stdout, new RegExp(`handed over every byte.*Telegram ID ${recipient.telegramId}`));
  t.match(stdout, /does not show:.*read a file.*left some out.*whose key this is/s);
});

await t.test('it holds however an editor has saved it', async (t) => {
  const text = JSON.stringify(await readJson('proof.json'), null, '\t').replaceAll('\n', '\r\n');
  const marked = (encoding: BufferEncoding) => Buffer.from(`\uFEFF${text}`, encoding);
  for (const bytes of [text, marked('utf8'), marked('utf16le'), marked('utf16le').swap16()]) {
    await writeFile(join(dir, 'saved.json'), bytes);
    t.match(await verifyFile(join(dir, 'saved.json'), {}), { documents: [{ id: document.id }] });
  }
});

await t.test('it is compared with the document, and with the published keys', async (t) => {
  await writeFile(join(dir, 'act.pdf'), document.bytes);
  const published = await fetch(`${stack.publicUrl}/api/v1/journal/keys`);
  await writeFile(join(dir, 'keys.json'), await published.text());
  const verify = (...flags: string[]) => offline('verify', 'proof.json', ...flags);
  const { stdout } = await verify('--document', 'act.pdf', '--key', 'keys.json');
  t.match(stdout, /act\.pdf is this document.*which you trust/s);
  t.notMatch(stdout, 'whose key');
  t.match(await verify('--document', 'keys.json'), { exitCode: 1, stderr: /is not about/ });
  t.match(await verify('--key', 'ab'.repeat(32)), { exitCode: 1, stderr: /not a key that you/ });
  const [{ key, addedAt }] = (await readJson('keys.json')).keys;
  const retired = async (retiredAt: string) => {
    await writeFile(join(dir, 'retired.json'), JSON.stringify({ keys: [{ key, retiredAt }] }));
    return verifyFile(join(dir, 'proof.json'), { key: join(dir, 'retired.json') });
  };
  await t.rejects(retired(addedAt), /its key was retired/);
  t.match(await retired(new Date().toISOString()), { isKeyRetired: true });
  t.match(await offline('verify', 'act.pdf'), { exitCode: 1, stderr: /is not JSON/ });
});

await t.test(
  "the record carries a checkpoint, and the console gives that one's proof",
  async (t) => {
    await allSealed(stack);
    const { checkpoint } = (await api.get(`/documents/${document.id}/record`)).body;
    const member = await signIn(stack, 'viewer');
    const { body: text } = await member.get(`/documents/${document.id}/record`);
    for (const part of [checkpoint.root, checkpoint.signature, `${document.id}/proof`])
      t.match(text, part);
    verifyIndependently((await member.get(`/sendings/${sending}/proof`)).body);
    const at = (size: number) => api.get(`/documents/${document.id}/proof?checkpoint=${size}`);
    t.same((await at(checkpoint.size)).body.checkpoint, checkpoint);
    t.equal((await at(1e9)).status, 404);
  },
);

await t.test(
  "a client's own proof has nothing of a colleague, and no origin of staff",
  async (t) => {
    const visitor = await signInFromBot(stack.publicUrl, recipient.chat);
    t.match((await visitor.open()).text, `/my/proofs/${sending}`);
    t.match((await visitor.open(`/my/proofs/${sending}`)).text, `/my/proof-files/${sending}`);
    const proof = JSON.parse((await visitor.open(`/my/proof-files/${sending}`)).text);
    verifyIndependently(proof);
    const leaves = leavesOf(proof);
    t.same(
      new Set(leaves.map(({ account }) => account)),
      new Set([recipient.accountId, undefined]),
    );
    const opened = (type: string) => {
      const at = leaves.findIndex((leaf) => leaf.type === type);
      return ['origin' in leaves[at], 'origin' in proof.events[at]];
    };
    t.same(
      [opened('claimed'), opened('document-added')],
      [
        [true, true],
        [true, false],
      ],
    );

    const unseen = await addDocument(stack, recipient.code);
    const recall = (at: string | null) =>
      database.query(sql.unsafe`
        update documents set recalled_at = ${at} where id in (${document.id}, ${unseen.id})
      `);
    await recall('now');
    for (const [id, status] of [
      [sending, 200],
      [await sendingOf(stack, unseen.id), 404],
    ]) {
      for (const path of ['proofs', 'proof-files']) {
        t.equal((await visitor.open(`/my/${path}/${id}`)).status, status, 'after a recall');
      }
    }
    await recall(null);
  },
);

await t.test('links lead staff and the client to the proof of a recalled sending', async (t) => {
  const own = await addRecipient(stack);
  const taken = await own.linked();
  await download(taken.url);
  await taken.document.journalled('sent');
  const id = await sendingOf(stack, taken.document.id);
  const unseen = await addDocument(stack, own.code);
  for (const each of [taken.document, unseen]) await api.post(`/documents/${each.id}/recall`);

  const member = await signIn(stack, 'viewer');
  t.match((await member.get(`/board?client=${own.code}`)).body, `/console/sendings/${id}"`);
  t.match(
    (await member.get(`/documents/${taken.document.id}`)).body,
    `/console/sendings/${id}">Its withdrawn documents and the proof`,
  );
  t.match((await member.get(`/sendings/${id}`)).body, `/console/sendings/${id}/proof"`);
  verifyIndependently((await member.get(`/sendings/${id}/proof`)).body);

  const visitor = await signInFromBot(stack.publicUrl, own.chat);
  t.match((await visitor.open()).text, 'href="/my/proofs"');
  const listed = async (query = '') =>
    (await visitor.open(`/my/proofs${query}`)).text.match(/(?<=href="\/my\/proofs\/)[^"]+/g);
  t.same(await listed(), [id], 'and to no sending that they never had');
  const later = await sendingOf(stack, (await addDocument(stack, own.code)).id);
  t.same(await listed('?after=nonsense'), [later, id]);
  t.same(await listed(`?after=${later}`), [id]);
});

await t.test('a checkpoint goes to on-call and to the authority, and proofs use it', async (t) => {
  const onCall = async () => (await fetch(`${stack.simulatorUrl}/alerts`)).json() as Promise<any[]>;
  const checkpoints = async () => (await onCall()).filter(({ text }) => text.startsWith('🔏'));
  const { stdout, stderr } = await talon('journal', 'witness');
  t.match(stdout, 'It has a time stamp', stderr);
  await talon('sending', 'proof', sending, 'stamped.json');
  const { checkpoint, timestamp } = await readJson('stamped.json');
  const told = async () => (await checkpoints()).find(({ text }) => text.includes(checkpoint.root));
  t.match((await waitFor(told, 'the message')).text, signedText(checkpoint));
  t.ok(await authority.opensslVerifies(signedText(checkpoint), Buffer.from(timestamp, 'base64')));
  const verify = (root: string) => offline('verify', 'stamped.json', '--authority', root);
  t.match(await verify(authority.rootFile), {
    exitCode: 0,
    stdout: /Stamped on .* CN=Example tsa/,
  });
  t.match(await verify(authority.otherRootFile), { exitCode: 1, stderr: /not from the authority/ });
  t.notMatch(JSON.stringify((await api.get('/status')).body), 'Checkpoint');

  authority.state.replays = true;
  await addDocument(stack, stranger.code);
  t.match(await talon('journal', 'witness'), { exitCode: 1, stderr: /with a valid stamp/ });
});

await t.test('changing or adding any member of a proof fails it', async (t) => {
  const whole = await readJson('stamped.json');
  const isKept = ({ origin, subject }, at: number) => subject || (origin && at < 8);
  const proof = { ...whole, events: whole.events.filter(isKept) };
  const flipped = (text: string, at: number) =>
    text.slice(0, at) + (text[at] === '1' ? '2' : '1') + text.slice(at + 1);
  function* variants(value: any): Generator<unknown> {
    if (typeof value === 'number') yield* [value + 1, value - 1];
    else if (typeof value === 'string')
      yield* [flipped(value, 0), flipped(value, value.length - 5)];
    else if (Array.isArray(value)) {
      yield* [[], [...value, value.at(-1)], ...(value.length > 1 ? [value.toReversed()] : [])];
      for (const [at, item] of value.entries())
        for (const other of variants(item)) yield value.with(at, other);
    } else {
      yield { ...value, note: 'paid' };
      for (const [name, member] of Object.entries(value)) {
        for (const other of variants(member)) yield { ...value, [name]: other };
      }
    }
  }
  const file = join(dir, 'changed.json');
  await writeFile(file, JSON.stringify(proof));
  t.match(await verifyFile(file, {}), { holds: true });
  const outcomes = new Set();
  for (const variant of variants(proof)) {
    await writeFile(file, JSON.stringify(variant));
    outcomes.add(
      await verifyFile(file, {}).then(
        () => variant,
        ({ kind }) => kind,
      ),
    );
  }
  t.same([...outcomes], ['proof-fails']);
});

await t.test('the cursor waits for an event that commits late, and can be followed', async (t) => {
  const read = async (after: string) =>
    (await api.get(`/journal?type=put-off&after=${after}`)).body;
  const follower = execa(
    process.execPath,
    [TALON, '--json', 'journal', '--follow', '--type', 'put-off'],
    {
      env: access,
      reject: false,
    },
  );
  t.teardown(() => void follower.kill());
  let printed = '';
  follower.stdout.on('data', (text) => (printed += text));
  const slow = (tx) => recordEvents(tx, [{ type: 'put-off', reason: 'slow' }]);
  await whileUncommitted(database, slow, async () => {
    await recordEvents(database, [{ type: 'put-off', reason: 'quick' }]);
    t.same(await read('0'), { events: [], next: null, cursor: '0' });
  });
  const { events, cursor } = await read('0');
  t.same(
    events.map(({ reason }) => reason),
    ['slow', 'quick'],
  );
  t.same(await read(cursor), { events: [], next: null, cursor });
  await waitFor(() => /quick.*\n/.test(printed), 'the follower');
  t.same(
    printed
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).reason),
    ['slow', 'quick'],
  );
  const later = await talon('--json', 'journal', '--type', 'put-off', '--after', `${events[0].id}`);
  t.same(JSON.parse(later.stdout).events, events.slice(1), 'a list starts after the cursor too');
});

await t.test('a changed event is reported until the change is undone', async (t) => {
  const becomes = (value: number) =>
    waitFor(
      async () => metric(await stack.metrics('keeper'), 'talon_journal_altered') === value,
      `the metric to be ${value}`,
    );
  const shift = (days: number) =>
    database.query(sql.unsafe`
      update events set at = at + ${days} * interval '24 hours' where type = 'sent'
    `);
  await becomes(0);
  await shift(-1);
  t.match(await talon('journal', 'check'), { exitCode: 1, stderr: /An event was changed among/ });
  t.equal((await api.get(`/documents/${document.id}/proof`)).status, 409);
  const { body: record } = await api.get(`/documents/${document.id}/record`);
  t.match(record, { checkpoint: null, isAltered: true });
  await becomes(1);
  await shift(1);
  t.match(await talon('journal', 'check'), { exitCode: 0, stdout: /as they were sealed/ });
  await becomes(0);
});
