// What a release stored must open, whole, in every later one. When this fails, mend the code or the
// migration: the fixture stands for users' data, and is never edited or made again.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import t from 'tap';
import { readSettings } from '../../infra/docker/read-settings.ts';
import { configOfKit } from '../../infra/host/recovery-kit.ts';
import { createFileBlobs } from '../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../services/domain/store/encryption/encrypted-store.ts';
import { verifyIndependently } from '../proofs/second-verifier.ts';
import { call, createApi, postJson } from '../support/api.ts';
import { buttonsOf, tapForLink } from '../support/deliveries.ts';
import { keeperSettingsOf, runInKeeper } from '../support/keeper.ts';
import { keepJournal } from '../support/seal.ts';
import { download, postClaim, range, sha256, visit } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { unzip } from '../support/zip.ts';
import { openFixture } from './open-fixture.ts';

const { stack, facts, kit } = await openFixture(t, '077aa89');
const { api, database, publicUrl } = stack;
const { documents } = facts.answers['/documents'];
const hashesOf = (list) => Object.fromEntries(list.map(({ id, sha256 }) => [id, sha256]));
const hashes = hashesOf(documents);
const authorization = `Bearer ${facts.keys.admin}`;

/** An answer without the members that have been added since. Lists keep their length. */
function asOf(then: any, now: any) {
  if (!then || !now || typeof then !== 'object') return now;
  if (Array.isArray(now)) return now.map((item, index) => asOf(then[index], item));
  return Object.fromEntries(Object.keys(then).map((key) => [key, asOf(then[key], now[key])]));
}

/** The SHA-256 of what each document's file decrypts to, by id. */
async function storedHashes() {
  const store = createDocumentStore({
    blobs: createFileBlobs(stack.documentsDir),
    documentKey: Buffer.from(stack.secrets.documentKey, 'hex'),
  });
  const found = {};
  for (const row of await database.any(sql.unsafe`
    select id, size_bytes, wrapped_key from documents where kind = 'outgoing'
  `)) {
    const reader = await store.open(row);
    found[row.id] = sha256(Buffer.concat(await reader.read(0, row.sizeBytes)));
    await reader.close();
  }
  return found;
}

const signedBy = (id: string) =>
  database.oneFirst(sql.unsafe`select signs from documents where id = ${id}`);

await t.test('the board, journal, searches, staff and keys read as they did', async (t) => {
  for (const [path, then] of Object.entries(facts.answers)) {
    t.strictSame(asOf(then, (await api.get(path)).body), then, path);
  }
});

await t.test('the kit gives the settings and the policies', async (t) => {
  const { values, secretKeys } = configOfKit(kit);
  const config = Object.entries({ ...values, policiesDir: join(stack.dir, 'policies') }).map(
    ([key, value]) => [`talon:${key}`, { value, secret: secretKeys.includes(key) }],
  );
  t.has(readSettings(Object.fromEntries(config)), {
    settings: { domain: 'docs.example.com', officeName: 'Пример & Co', language: 'ru' },
    policies: { links: { ttl: '48h' }, batches: { undoWindow: '1s' } },
  });
});

await t.test('the stored events are sealed, and a stored document has a proof', async (t) => {
  await keepJournal(t, stack);
  const { body: proof } = await api.get(`/documents/${documents[0].id}/proof`);
  verifyIndependently(proof);
  t.equal(proof.documents[0].sha256, documents[0].sha256);
});

await t.test('every document has its bytes, and a signature its file', async (t) => {
  t.strictSame(await storedHashes(), hashes);
  t.equal(await signedBy(facts.signed.signature), facts.signed.file);
});

await t.test('keys and a session keep their rights, and gain none', async (t) => {
  const statuses = async (key: string) => {
    const { get, post } = createApi(publicUrl, key);
    const asked = [get('/clients/0012'), post('/clients/0034/invitations'), get('/keys')];
    return (await Promise.all(asked)).map(({ status }) => status);
  };
  t.same(await statuses(facts.keys.sender), [200, 201, 403]);
  t.same(await statuses(facts.keys.viewer), [200, 403, 403]);
  t.same(await statuses(facts.keys.revoked), [401, 401, 401]);
  const headers = { cookie: facts.cookie };
  t.match(await call(`${publicUrl}/console`, { headers }), { status: 200, body: /Zoë Example/ });
});

await t.test('a repeated request gets its first answer', async (t) => {
  const { key, body } = facts.repeatable;
  const headers = { authorization, 'idempotency-key': key };
  t.has(await postJson(`${publicUrl}/api/v1/clients`, body, headers), { status: 201, body });
});

await t.test('each account has its inbox, and an open invitation binds', async (t) => {
  // The simulator is new, and has not heard of the webhook that the database remembers.
  await api.post('/webhook');
  const documentButtons = (buttons: string[]) => buttons.filter((data) => /^doc:/.test(data));
  for (const [account, then] of Object.entries<string[]>(facts.inboxes)) {
    const { messages } = await stack.chat(Number(account)).send('/documents');
    const now = messages.flatMap(buttonsOf).map(({ callback_data }) => callback_data);
    t.strictSame(documentButtons(now), documentButtons(then), account);
  }
  const newcomer = stack.chat(7006);
  await newcomer.send(`/start ${facts.invitation}`);
  const { id } = documents.find(({ client }) => client === '0056');
  t.equal(sha256(await download((await tapForLink(newcomer, `doc:${id}`)).url)), hashes[id]);
});

await t.test('the live link downloads, and the spent one stays spent', async (t) => {
  const { path, document } = facts.liveLink;
  t.equal(sha256(await download(publicUrl + path)), hashes[document]);
  t.equal((await postClaim(publicUrl + facts.spentLink)).status, 410);
});

await t.test('the half-done download resumes, and its second half spends the link', async (t) => {
  const { path, document, received } = facts.halfDone;
  const lines = Array.from({ length: 5_000 }, (_, n) => `Example ${String(n).padStart(5)}\n`);
  const firstHalf = Buffer.from(lines.join('')).subarray(0, received);
  const rest = await visit(publicUrl + path, range(received));
  t.equal(rest.status, 206);
  t.equal(sha256(Buffer.concat([firstHalf, await rest.bytes()])), hashes[document]);
  t.has((await api.get(`/documents/${document}/links`)).body.links, [
    { state: 'spent', returns: 0 },
  ]);
});

await t.test('stored documents, which have no CRC, download as a bundle', async (t) => {
  const { account, sending, ids } = await database.one(sql.unsafe`
    select a.telegram_id as account, sending_id as sending, json_agg(d.id) as ids
    from rights r join documents d on d.id = r.document_id join accounts a on a.id = r.account_id
    where sending_id is not null and crc32 is null and a.blocked_at is null
    group by 1, 2 order by count(*) desc, 1 limit 1
  `);
  const zip = await download((await tapForLink(stack.chat(account), `all:${sending}`)).url);
  t.ok(ids.length > 1);
  t.same((await unzip(zip)).map(({ sha256 }) => sha256).sort(), ids.map((id) => hashes[id]).sort());
});

await t.test('the open batch is found by its files, and can be finished', async (t) => {
  const { id, offer, missing } = facts.openBatch;
  const { batch, files } = (await api.post('/batches', offer)).body;
  t.equal(batch.id, id);
  t.same(
    files.filter(({ uploaded }) => !uploaded).map(({ number }) => number),
    missing.map(({ number }) => number),
  );
  for (const { number, text } of missing) {
    const url = `${publicUrl}/api/v1/batches/${id}/files/${number}`;
    await call(url, { method: 'POST', headers: { authorization }, body: text });
  }
  t.has((await api.post(`/batches/${id}/send`)).body, { files: offer.files.length });
  const isReleased = async () => (await api.get(`/batches/${id}`)).body.state === 'released';
  await waitFor(isReleased, 'the release');

  const all = (await api.get('/documents')).body.documents;
  const added = all.filter(({ id }) => !hashes[id]);
  t.same(
    added.map(({ client, name, sha256 }) => `${client}/${name} ${sha256}`).sort(),
    offer.files.map(({ path, sha256 }) => `${path} ${sha256}`).sort(),
  );
  t.strictSame(await storedHashes(), hashesOf(all));
  const idOf = (wanted: string) => added.find(({ name }) => name === wanted).id;
  t.equal(await signedBy(idOf('Акт 4.pdf.sig')), idOf('Акт 4.pdf'));
});

await t.test('the backup restores, with every file fetched from it', async (t) => {
  for (const { id } of documents) await rm(join(stack.documentsDir, id.slice(0, 2), id));
  const { stdout, stderr } = await runInKeeper('restore', keeperSettingsOf(stack));
  t.match(stdout, `Restored backup ${facts.snapshot}`, stderr || 'it is the one that was stored');
  t.match(stdout, `of which fetched: ${documents.length}, damaged: 0`);
  // The swap cuts every connection to the database.
  t.strictSame(await waitFor(storedHashes, 'the restored database'), hashes);
  const listed = await waitFor(
    async () => (await api.get('/documents')).body.documents,
    'the office to reconnect',
  );
  t.strictSame(hashesOf(listed), hashes);
});
