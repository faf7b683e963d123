import { existsSync } from 'node:fs';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { sql } from 'slonik';
import t from 'tap';
import { accountStanding } from '../../services/domain/directory/account-standing.ts';
import { applyRetention } from '../../services/domain/documents/retention.ts';
import { blobPath } from '../../services/domain/store/disk/file-blobs.ts';
import { restore, restoreSettings } from '../../services/keeper/restore/restore.ts';
import { readMigrations } from '../../services/platform/postgres/migrate.ts';
import { talonWith } from '../cli/run-talon.ts';
import { verifyIndependently } from '../proofs/second-verifier.ts';
import { createApi } from '../support/api.ts';
import { offerSignIn, signIn } from '../support/console.ts';
import { addDocument, metric, addRecipient, tapForLink } from '../support/deliveries.ts';
import { contentOf, storeIncoming } from '../support/incoming.ts';
import { initRepository, keeperSettingsOf, runInKeeper } from '../support/keeper.ts';
import { startStack } from '../support/stack.ts';
import { subscribe } from '../support/subscriber.ts';
import { download, page, postClaim } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { postPin, signInFromBot } from '../support/web-inbox.ts';

t.setTimeout(300_000);
const stack = await startStack(t, { keeper: true, policies: { notices: { quietFor: '0s' } } });
await initRepository(stack);
const { api, database } = stack;
const talon = talonWith({ TALON_URL: stack.publicUrl, TALON_API_KEY: stack.apiKey });
const written = keeperSettingsOf(stack);
const hostRestore = (changes = {}, ...args: string[]) =>
  runInKeeper('restore', { ...written, ...changes }, { args });
const databases = () =>
  database.any(sql.unsafe`
    select datname::text as name, oid::int8, array(select unnest(datacl)::text order by 1) as grants
    from pg_database where datname like 'talon%' order by 1
  `);
const linkCount = () => database.oneFirst(sql.unsafe`select count(*) from links`);

const recipient = await addRecipient(stack);
const russian = await stack.boundClient({ language_code: 'ru' });
const spentLater = await recipient.linked();
const [lost, rotten, recalledLater] = [
  await addDocument(stack, recipient.code, 2_500_000),
  await addDocument(stack, recipient.code),
  await addDocument(stack, recipient.code),
];
const sendBack = (name: string) =>
  storeIncoming(stack, recipient.code, recipient.telegramId, { name, content: name, note: 'May' });
const [incoming, takenBackLater] = [await sendBack('statement.pdf'), await sendBack('wrong.pdf')];
const deletedLater = await sendBack('deleted.pdf');
const isOnDisk = (id: string) => existsSync(blobPath(stack.documentsDir, id));
const mediaId = await database.oneFirst(sql.unsafe`
  with file as (
    insert into media_files (request_id, size_bytes, expires_at)
    values (1, 1, now() + interval '1h') returning document_id
  )
  insert into documents (id, kind, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
  select document_id, 'media', (select max(id) from accounts), 'clip.mp4', '', '', 1, sha256, wrapped_key
  from file, documents where id = ${lost.id}
  returning id
`);
// A document whose file retention has deleted: no backup or restore below may ask for it.
await api.post('/clients', { code: 'erased-later', name: 'Example Former Client' });
const deleted = await addDocument(stack, 'erased-later');
const deletedPath = await deleted.path();
await database.query(
  sql.unsafe`update documents set created_at = '2000-01-01' where id = ${deleted.id}`,
);
await applyRetention(database, 86_400_000, new AbortController().signal);
await rm(deletedPath, { force: true });
const invitation = (await api.post(`/clients/${recipient.code}/invitations`)).body.code;
const pass = (await api.post(`/clients/${recipient.code}/passes`)).body;
const inInbox = await signInFromBot(stack.publicUrl, recipient.chat);
const addKey = async (name: string) => (await api.post('/keys', { name, role: 'admin' })).body;
const [revokedLater, untouched] = [await addKey('Revoked later'), await addKey('Untouched')];
const subscriber = await subscribe(t, api, { types: ['restored'] });
const callWith = ({ key }) => createApi(stack.publicUrl, key).get('/clients');
const member = await signIn(stack);
const signInLink = await offerSignIn(stack, 'viewer');
const [dismissed, demoted] = [await offerSignIn(stack, 'admin'), await offerSignIn(stack, 'admin')];
const inTelegram = stack.chat(44);
const { body: invited } = await api.post('/staff/invitations', { name: 'Held', role: 'admin' });
await inTelegram.send(`/start ${invited.code}`);
const [limited, replaced] = [
  await offerSignIn(stack, 'sender'),
  await offerSignIn(stack, 'sender'),
];
await api.post(`/staff/${replaced.staff.id}/clients`, { clients: [russian.code] });
await api.post(`/clients/${recipient.code}/responsible`, { responsible: replaced.staff.id });
const lastSuccess = async () =>
  metric(
    await stack.metrics('keeper'),
    'talon_backup_last_success_timestamp_seconds{kind="backup"}',
  );
let snapshot: string;
let laterLinkId: number;

await t.test(
  '`talon backup` waits for the backup, and the list and the metrics show it',
  async (t) => {
    const before = await lastSuccess();
    t.ok(before > 0, 'an alert has a time to count from before the first backup');
    const { stdout, stderr } = await talon('backup', '--json');
    t.match(stdout, /"state":"succeeded".*"documents":7/, stderr);
    snapshot = JSON.parse(stdout).snapshot;
    t.match(
      (await talon('backup', 'list')).stdout,
      new RegExp(`backup +succeeded +${snapshot} +7`),
    );
    await waitFor(async () => (await lastSuccess()) > before, 'the metric to show the backup');
  },
);

let passing;
let earlierProof;
await t.test('life goes on after the backup', async (t) => {
  t.same(await download(spentLater.url), spentLater.document.bytes);
  laterLinkId = (await recipient.issue(lost.id)).linkId;
  await stack.chat(42).send(`/start ${invitation}`);
  await api.post(`/documents/${recalledLater.id}/recall`);
  await api.delete(`/clients/${russian.code}/accounts/${russian.telegramId}`);
  await api.post('/clients/erased-later/erasure', { confirm: 'erased-later' });
  await api.delete(`/keys/${revokedLater.id}`);
  await api.delete(`/staff/${dismissed.staff.id}`);
  passing = (await offerSignIn(stack, 'admin')).staff;
  await api.delete(`/staff/${passing.id}`);
  await api.post(`/staff/${demoted.staff.id}/role`, { role: 'viewer' });
  await api.post(`/staff/${signInLink.staff.id}/role`, { role: 'admin' });
  await api.post(`/staff/${limited.staff.id}/clients`, { clients: [russian.code] });
  await api.post(`/clients/${recipient.code}/responsible`, { responsible: null });
  await api.post(`/documents/${rotten.id}/accounts`, { accounts: [recipient.telegramId] });
  await api.post(`/clients/${russian.code}/code`, { code: 'recoded' });
  await recipient.chat.tap(1, `in:b:0:${takenBackLater}`);
  await waitFor(() => !isOnDisk(takenBackLater), 'the file that was taken back to go');
  await api.delete(`/incoming/${deletedLater}`);
  await waitFor(() => !isOnDisk(deletedLater), 'the deleted file to go');
  await rm(blobPath(stack.documentsDir, incoming));
  earlierProof = (await api.get(`/documents/${recalledLater.id}/proof`)).body;
  await rm(await lost.path());
  await writeFile(await rotten.path(), 'rot');
});

await t.test('a restore that fails changes nothing', async (t) => {
  const before = await databases();
  const files = await readdir(stack.documentsDir, { recursive: true });
  const wrongKey = await hostRestore({ documentKey: 'ab'.repeat(32) });
  t.match(wrongKey, { exitCode: 1, stderr: /does not open the stored documents/ });
  const settings = restoreSettings.parse(written);
  settings.backup.keepFree = 2 ** 52;
  const migrations = await readMigrations();
  await t.rejects(restore({ settings, migrations, announce() {} }), /no room on the disk/);
  t.same(await databases(), before);
  t.same(await readdir(stack.documentsDir, { recursive: true }), files);
  t.match(await talon('restore'), { exitCode: 1, stderr: /add --yes/ });
});

await t.test('a restore brings back every byte, and no link or invitation', async (t) => {
  const [before] = await databases();
  const { stdout, stderr } = await hostRestore({}, '--snapshot', snapshot);
  t.match(stdout, /Documents: 7, of which fetched: 5, damaged: 0/, stderr);
  t.match(await waitFor(databases, 'the new database'), [
    { name: 'talon', grants: before.grants },
    { name: 'talon_replaced', oid: before.oid },
  ]);
  const media = sql.unsafe`select from documents where id = ${mediaId} and deleted_at is not null`;
  t.ok(await database.exists(media), 'fetched media is in no backup, and is no longer kept');
  t.match(await page(spentLater.url), { status: 410, text: /restored from a backup/ });
  t.equal((await postClaim(spentLater.url)).status, 410);
  await stack.chat(43).send(`/start ${invitation}`);
  t.match((await stack.chat(43).messages()).at(-1).text, /expired/);
  t.equal((await member.get('')).status, 401, 'no session outlives a restore');
  t.equal((await fetch(signInLink.url)).status, 410, 'nor does a sign-in link');
  t.notOk(await inInbox.isSignedIn(), 'nor a session in the web inbox');
  t.equal((await postPin(pass.url, pass.pin)).status, 410, 'nor a pass');
  const [event] = (await api.get('/journal?type=restored')).body.events;
  t.match(event, { actor: 'host', snapshot, links: 1, invitations: 7, backupAt: /^2/ });
  t.match((await api.get('/journal?type=webhook-requested')).body.events, [{ actor: 'host' }]);
  t.match((await api.get('/backups')).body.backups, [{ state: 'succeeded', snapshot }]);
});

await t.test("a client's file comes back, unless it was taken back after the backup", async (t) => {
  t.match((await api.get('/incoming')).body.files, { length: 1, 0: { id: incoming, note: 'May' } });
  t.equal(String((await contentOf(stack, incoming)).bytes), 'statement.pdf');
  t.equal((await contentOf(stack, takenBackLater)).status, 404);
  const { events } = (await api.get(`/journal?document=${takenBackLater}`)).body;
  t.match(events.at(-1), { type: 'file-taken-back', actor: 'host' });
  t.notMatch(JSON.stringify(events), 'wrong.pdf');
});
await t.test(
  'the journal goes on openly on a new branch, and old and new proofs hold',
  async (t) => {
    const [{ id }] = (await api.get('/journal?type=restored')).body.events;
    const proofOf = async (document) => (await api.get(`/documents/${document.id}/proof`)).body;
    const proof = await proofOf(recalledLater);
    for (const each of [earlierProof, proof, await proofOf(lost)]) verifyIndependently(each);
    t.match(proof.checkpoint, { branch: id, key: earlierProof.checkpoint.key });
    t.match(await talon('journal', 'check'), { exitCode: 0 });
  },
);

await t.test('a key revoked after the backup stays revoked, and the others work', async (t) => {
  t.match(await callWith(revokedLater), { status: 401, body: { detail: /been revoked\.$/ } });
  t.equal((await callWith(untouched)).status, 200);
  t.match((await api.get('/journal?type=key-revoked')).body.events, [
    { actor: 'host', keyId: revokedLater.id },
  ]);
});

await t.test('staff lose again what they lost after the backup, and gain nothing', async (t) => {
  const { staff } = (await api.get('/staff')).body;
  const roleOf = (who) => staff.find(({ id }) => id === who.staff.id)?.role;
  t.same([demoted, signInLink, member].map(roleOf), ['viewer', 'viewer', 'admin']);
  t.equal((await api.post(`/staff/${dismissed.staff.id}/sign-in-links`)).status, 404);
  t.same(staff.find(({ id }) => id === limited.staff.id).clients, [russian.code]);
  t.equal((await api.get(`/clients/${recipient.code}`)).body.responsible, null);
});

await t.test('a document loses again the accounts that it lost after the backup', async (t) => {
  const accountsOf = async ({ id }) => (await api.get(`/documents/${id}`)).body.accounts;
  t.same([await accountsOf(rotten), await accountsOf(lost)], [[recipient.telegramId], null]);
});

await t.test('later recalls, unbindings and erasures are redone by the host', async (t) => {
  t.match((await api.get(`/documents/${recalledLater.id}`)).body, { recalledAt: String });
  t.equal((await api.get('/clients/erased-later')).status, 404);
  for (const type of ['recalled', 'unbound', 'client-erased']) {
    t.match((await api.get(`/journal?type=${type}`)).body.events, [{ actor: 'host' }], type);
  }
  t.same((await api.get('/pause')).body.remaining, []);
  t.notMatch((await talon('staff', 'list')).stdout, 'held', 'the replaced database vouches');
});

await t.test('with --no-redo they come back, to mend a mistaken one', async (t) => {
  const { stdout, stderr } = await hostRestore({}, '--snapshot', snapshot, '--no-redo');
  t.match(stdout, 'recalls redone: 0', stderr);
  await waitFor(async () => (await api.get('/clients/erased-later')).status === 200, 'the client');
  t.equal(String((await contentOf(stack, deletedLater)).bytes), 'deleted.pdf');
  t.equal((await contentOf(stack, takenBackLater)).status, 404);
});

await t.test('links and notices wait until an admin, told what to redo, resumes', async (t) => {
  const fresh = await addDocument(stack, recipient.code, 100, 'while-paused.pdf');
  const links = await linkCount();
  t.match((await recipient.chat.tap(1, `doc:${lost.id}`)).messages.at(-1).text, /links are paused/);
  t.match((await russian.chat.tap(1, `doc:${lost.id}`)).messages.at(-1).text, /приостановлена/);
  t.equal(await linkCount(), links);
  await waitFor(async () => metric(await stack.metrics('keeper'), 'talon_paused'), 'the metric');

  const unconfirmed = await talon('resume');
  t.equal(unconfirmed.exitCode, 1);
  t.match(unconfirmed.stdout, `talon document recall ${recalledLater.id}`);
  t.match(unconfirmed.stdout, `talon account remove ${russian.code} ${russian.telegramId}`);
  t.match(unconfirmed.stdout, 'talon client erase erased-later');
  t.notMatch(unconfirmed.stdout, new RegExp(`${dismissed.staff.id}|${revokedLater.id}`), 'redone');
  t.notMatch(unconfirmed.stdout, passing.id, 'this backup has nobody to remove');
  t.match(JSON.stringify((await api.get('/pause')).body.pause), passing.id, 'a later one may');
  await api.post('/clients/erased-later/erasure', { confirm: 'erased-later' });
  t.notMatch(JSON.stringify((await api.get('/pause')).body), 'erased-later');
  t.same(await fresh.events('notified'), []);

  const resumed = await talon('resume', '--yes');
  t.equal(resumed.exitCode, 0);
  t.match(resumed.stdout, `talon subscription retry ${subscriber.id}`);
  await subscriber.comesTo({ disabledReason: 'restored' });
  await talon('subscription', 'retry', subscriber.id);
  await waitFor(() => subscriber.accepted.length > 0, 'the subscriber to hear of the restore');
  t.match((await api.get('/journal?type=pause-lifted')).body.events, [{ actor: /^key:/ }]);
  await fresh.journalled('notified');
  await t.resolves(
    waitFor(() => !isOnDisk(takenBackLater), 'its removal'),
    'what was taken back leaves the disk again',
  );
  for (const document of [lost, rotten]) {
    t.same(
      await download((await tapForLink(recipient.chat, `doc:${document.id}`)).url),
      document.bytes,
    );
  }
  t.ok((await lost.links())[0].id > laterLinkId, 'an old button cannot name a new link');
});

await t.test(
  "with the record lost, staff and keys but the operator's are held until each is confirmed",
  async (t) => {
    await database.query(sql.unsafe`delete from api_keys`);
    await database.transaction(async (tx) => {
      await tx.query(sql.unsafe`set local session_replication_role = replica`);
      await tx.query(sql.unsafe`delete from staff`);
    });
    const options = { args: ['--snapshot', snapshot], env: { TALON_API_KEY: stack.apiKey } };
    // The second restore must not take the first one's word for the keys.
    for (const turn of ['first', 'second']) {
      const { stdout, stderr } = await runInKeeper('restore', written, options);
      t.match(stdout, /API keys.*held until you confirm each: 2/, `the ${turn} restore ${stderr}`);
      t.match(stdout, 'held until you confirm each: 7');
    }
    await waitFor(async () => (await api.get('/pause')).status === 200, 'the office');
    t.match(await callWith(revokedLater), {
      status: 401,
      body: { detail: /talon key confirm/ },
    });
    t.equal((await callWith(untouched)).status, 401);

    const login = async () => (await inTelegram.send('/login')).messages.at(-1).text;
    const { id } = invited.staff;
    t.match(await login(), /on hold/);
    t.match(await api.post(`/staff/${id}/sign-in-links`), {
      status: 403,
      body: { detail: /talon staff confirm/ },
    });

    const given = await api.post(`/clients/${recipient.code}/responsible`, { responsible: id });
    t.ok(given.status < 300, 'their clients can still be edited');

    const { stdout } = await talon('resume', '--yes');
    t.match(stdout, new RegExp(`go out again[^]*talon staff confirm ${id}`));
    t.match(stdout, new RegExp(`# Untouched, admin.*\n  talon key confirm ${untouched.id}`));
    const kept = createApi(stack.publicUrl, revokedLater.key);
    for (const held of [`staff/${id}`, `keys/${revokedLater.id}`]) {
      t.equal((await kept.post(`/${held}/confirmation`)).status, 401, 'a held key confirms none');
    }
    t.match(await login(), /on hold/, 'the resume confirms nobody');
    const told = () => database.anyFirst(sql.unsafe`select staff_to_tell(null)`);
    t.same(await told(), [], 'nor is a held member told about clients');
    const accountId = await database.oneFirst(
      sql.unsafe`select account_id from staff where id = ${id}`,
    );
    t.match(await accountStanding(database, accountId), { isStaff: false }, 'or may fetch media');
    t.equal((await talon('staff', 'confirm', id)).exitCode, 0);
    t.match(await login(), /signs you in/);
    t.equal((await told()).length, 1);
    t.match((await api.get('/journal?type=staff-confirmed')).body.events, [{ staffId: id }]);
    t.equal((await api.post(`/staff/${dismissed.staff.id}/sign-in-links`)).status, 403);

    t.match((await talon('key', 'list')).stdout, new RegExp(`${untouched.id} +admin \\(held\\)`));
    t.equal((await talon('key', 'confirm', untouched.id)).exitCode, 0);
    t.equal((await callWith(untouched)).status, 200);
    t.match((await api.get('/journal?type=key-confirmed')).body.events, [{ keyId: untouched.id }]);
    t.equal((await callWith(revokedLater)).status, 401);
    const again = (await talon('resume')).stdout;
    t.match(again, new RegExp(`not paused[^]*talon key confirm ${revokedLater.id}`));
    t.notMatch(again, untouched.id);
    await api.delete(`/keys/${revokedLater.id}`);
    t.equal((await api.post(`/keys/${revokedLater.id}/confirmation`)).status, 404);
    t.notMatch((await talon('resume')).stdout, 'key confirm');
  },
);

await t.test('an older backup is migrated, and a file sound nowhere is named', async (t) => {
  // The keeper mends nothing during a pause.
  await database.query(sql.unsafe`insert into pause (backup_at) values (now())`);
  const path = await rotten.path();
  await writeFile(path, (await readFile(path)).reverse());
  await rm(await lost.path());
  t.match(await talon('backup'), { exitCode: 1, stderr: new RegExp(`saved, but.*${lost.id}`) });

  const later = { name: '9999-later.sql', script: 'create table later ()' };
  const { damaged } = await restore({
    settings: restoreSettings.parse(written),
    migrations: [...(await readMigrations()), later],
    announce() {},
  });
  t.same(damaged.map(({ id }) => id).sort(), [lost.id, rotten.id].sort());
  t.match(await waitFor(databases, 'the new database'), { length: 2 });
  t.same(await database.any(sql.unsafe`select from later`), []);
});
