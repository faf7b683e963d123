import { sql } from 'slonik';
import t from 'tap';
import { findLiveApiKey } from '../../services/domain/access/api-keys.ts';
import { migrate, readMigrations } from '../../services/platform/postgres/migrate.ts';
import { hashSecret } from '../../services/platform/secrets.ts';
import { startDatabase } from '../support/postgres.ts';
import { openOffice } from './office.ts';
import { STORED_SIGNATURES, storedSignatures } from './stored-signatures.ts';

const id = (n: number) => `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
const [A, B, ADMIN, VIEWER, REMOVED, KEY, REVOKED, BATCH, ACT, CLIP] = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
].map(id);
const secret = (name: string) => name.padEnd(32, '0');
const hashed = (name: string) => `'\\x${hashSecret(secret(name))}'`;
const invitation = (name: string, client: string, maker: string) =>
  `(${hashed(name)}, '${client}', '${maker}', now() - interval '1h', now() + interval '1 day')`;

/** Rows as the release that ends at migration 0045 wrote them. */
const STORED = `
  insert into clients (id, code, name) values ('${A}', 'a', 'First'), ('${B}', 'b', 'Second');
  insert into accounts (telegram_id, name) values (100, 'Person 100');
  insert into bindings (account_id, client_id) values (1, '${A}');
  insert into staff (id, name, role, removed_at) values
    ('${ADMIN}', 'Admin', 'admin', null), ('${VIEWER}', 'Viewer', 'viewer', null),
    ('${REMOVED}', 'Removed', 'sender', now());
  insert into api_keys (id, name, role, key_hash, revoked_at) values
    ('${KEY}', 'Live', 'sender', ${hashed('key')}, null),
    ('${REVOKED}', 'Revoked', 'sender', ${hashed('revoked')}, now());
  insert into invitations (code_hash, client_id, created_by, created_at, expires_at) values
    ${invitation('sound', A, `key:${KEY}`)}, ${invitation('removed', A, `staff:${REMOVED}`)},
    ${invitation('revoked', A, `key:${REVOKED}`)}, ${invitation('demoted', A, `staff:${VIEWER}`)},
    ${invitation('spare', B, `key:${KEY}`)};
  insert into events (type, client_id, actor, details) values
    ('key-added', null, 'staff:${ADMIN}', '{"keyId": "${KEY}"}'), ('unbound', '${B}', 'host', null);
  insert into sessions (secret_hash, staff_id) values
    (${hashed('own')}, '${ADMIN}'), (${hashed('given')}, '${VIEWER}');
  insert into events (type, actor, details) values
    ('sign-in-offered', 'staff:${ADMIN}', '{"staffId": "${ADMIN}"}'),
    ('sign-in-offered', 'key:${REVOKED}', '{"staffId": "${VIEWER}"}');
  insert into batches (id, name, state, planned, held, created_by)
    values ('${BATCH}', 'March', 'released', 3, 4, 'key:${KEY}');
  insert into documents (
    id, client_id, account_id, batch_id, name, search_name, media_type, size_bytes, sha256, wrapped_key
  ) values
    ('${ACT}', '${A}', null, '${BATCH}', 'act.pdf', 'act.pdf', '', 1, '', ''),
    (gen_random_uuid(), '${B}', null, '${BATCH}', 'act.pdf', 'act.pdf', '', 1, '', ''),
    ('${CLIP}', null, 1, null, 'clip.mp4', 'clip.mp4', '', 1, '', '');
  select store_canary(1, '', '');
`;

const migrations = await readMigrations();
const released = migrations.filter(({ name }) => name < '0046');
const stored = { name: '0045-stored-rows.sql', script: STORED + STORED_SIGNATURES };
const postgres = await startDatabase(t, [...released, stored]);
await migrate(postgres.owner, [...migrations, stored]);
const { as, host, person } = await openOffice(t, postgres);

await t.test('a stored signature is paired where only one file can be meant', (t) =>
  storedSignatures(t, postgres.owner),
);

await t.test("stored documents get untitled sendings, which show no batch's name", async (t) => {
  const { sendings } = await host('listSendings', { query: { batch: BATCH } });
  t.has(sendings, { length: 2, 0: { title: null, documents: 1, state: 'closed' } });
});

await t.test('members and keys keep their reach', async (t) => {
  const key = await findLiveApiKey(postgres.owner, secret('key'));
  t.has(key, { role: 'sender', clientIds: null });
  t.equal(await findLiveApiKey(postgres.owner, secret('revoked')), null);
  for (const actor of [`staff:${ADMIN}`, `staff:${VIEWER}`, key.actor]) {
    const call = as(actor);
    t.has((await call('listClients')).clients, { length: 2 });
    t.has((await call('readBoard')).documents, { length: 2 });
    t.has((await call('listBatches')).batches, [{ name: 'March', planned: 3, files: 2, held: 4 }]);
  }
  t.has(await as(key.actor)('addClient', { body: { code: 'c', name: 'Third' } }), { code: 'c' });
  t.has((await host('getStaffGrants', { params: { id: ADMIN } })).keys, [{ id: KEY }]);
});

await t.test('documents get their kinds, and stay with their accounts', async (t) => {
  const kinds = sql.unsafe`select kind from documents order by 1`;
  t.same(await postgres.owner.anyFirst(kinds), ['canary', 'media', 'outgoing', 'outgoing']);
  t.same((await person(100).inbox()).sort(), [ACT, CLIP]);
});

await t.test('only the invitations that had outlived a right are cancelled', async (t) => {
  for (const name of ['removed', 'revoked', 'demoted', 'spare']) {
    t.equal(await person(200).show(secret(name)), 'cancelled', name);
  }
  t.equal(await person(200).show(secret('sound')), 'bound');
});

await t.test('a session that a revoked key had opened is ended', async (t) => {
  t.same(await postgres.owner.anyFirst(sql.unsafe`select staff_id from sessions`), [ADMIN]);
});
