import { randomBytes, randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import { sql } from 'slonik';
import t from 'tap';
import { HOST } from '../../services/domain/access/principal.ts';
import { recordEvents } from '../../services/domain/journal/events.ts';
import { settledUpTo } from '../../services/domain/journal/horizon.ts';
import { makeProof } from '../../services/domain/proofs/make-proof.ts';
import type { Proof } from '../../services/domain/proofs/proof.ts';
import { eventsForStaff } from '../../services/domain/proofs/proved-events.ts';
import { readJournalKeys } from '../../services/domain/proofs/read-checkpoints.ts';
import { readRecordSeal } from '../../services/domain/proofs/record-seal.ts';
import { backDatingIn } from '../../services/keeper/journal/back-dating.ts';
import { checkJournal } from '../../services/keeper/journal/check-journal.ts';
import { journalFiles } from '../../services/keeper/journal/journal-files.ts';
import { reseal } from '../../services/keeper/journal/reseal.ts';
import { sealBatch } from '../../services/keeper/journal/seal-batch.ts';
import { serveRun } from '../../services/keeper/journal/serve-runs.ts';
import { createSealer } from '../../services/keeper/journal/sealer.ts';
import { createSigner } from '../../services/keeper/journal/signer.ts';
import { createWitnessSchedule } from '../../services/keeper/journal/witness-schedule.ts';
import type { Queries } from '../../services/platform/postgres/database.ts';
import { seedClients } from '../bot/seed.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { startDatabase, whileUncommitted } from '../support/postgres.ts';
import { verifyIndependently } from './second-verifier.ts';

const { owner, connectAs } = await startDatabase(t);
const files = journalFiles(await temporaryDir(heldBy(t)));
const newSigner = () => createSigner(randomBytes(32).toString('hex'));
let signer = newSigner();
const restart = () => createSealer({ database: owner, files, signer });
let sealer = restart();
const check = (db: Queries = owner) => checkJournal(db, sealer.head!);
const count = (): Promise<number> => owner.oneFirst(sql.unsafe`select count(*) from events`);
const [kept, erased] = await seedClients(owner, 'client', 2, 1_000);

async function addDocument({ clientId, accountId }, name: string) {
  const documentId = randomUUID();
  await owner.query(sql.unsafe`
    insert into documents (id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
    values (${documentId}, ${clientId}, ${name}, '', '', 1, sha256('a'), '')
  `);
  const link = { clientId, accountId, documentId, linkId: 1, attemptId: randomUUID() };
  await recordEvents(owner, [
    { type: 'bound', clientId, accountId },
    { type: 'document-added', clientId, documentId, actor: 'host' },
    { type: 'claimed', ...link, address: '192.0.2.7', userAgent: `"${name}" \\ ё\t😀` },
    { type: 'sent', ...link, bytes: 1, tokenPrefix: 'ab', policyHash: 'cd', details: { from: 0 } },
  ]);
  return documentId;
}

const addNoise = (events: number) =>
  owner.query(sql.unsafe`
    insert into events (at, type, reason)
    select clock_timestamp(), 'signed-in', n::text from generate_series(1, ${events}::int) n
  `);

async function proofOf(documentId: string): Promise<Proof> {
  const proving = await makeProof(owner, eventsForStaff(HOST, { documentId }));
  if (proving.kind !== 'proved') throw new Error(proving.kind);
  verifyIndependently(proving.proof);
  return proving.proof;
}

/** Does something in a transaction that is then rolled back. */
async function undone<T>(work: (tx: Queries) => Promise<T>): Promise<T> {
  let result: T;
  const rollBack = new Error();
  await owner
    .transaction(async (tx) => {
      result = await work(tx);
      throw rollBack;
    })
    .catch((error) => error === rollBack || Promise.reject(error));
  return result!;
}

const old = await addDocument(kept, 'old.pdf');
await owner.query(sql.unsafe`update events set at = at - interval '1 year'`);
const theirs = await addDocument(erased, 'secret-name.pdf');

await t.test(
  'old events are sealed too, and their proofs say that it was afterwards',
  async (t) => {
    await sealer.seal();
    const afterwards = async (id: string) =>
      (await proofOf(id)).events.map(({ leaf }) => JSON.parse(leaf).sealedAfterwards);
    t.same(await afterwards(old), Array(4).fill(true));
    t.same(await afterwards(theirs), Array(4).fill(undefined));
    const {
      documents: [document],
    } = await proofOf(old);
    t.equal((await readRecordSeal(owner, HOST, document!, 4)).sealedAfterwards.size, 4);
    const renamed = await readRecordSeal(owner, HOST, { ...document!, name: 'new.pdf' }, 4);
    t.match(renamed, { checkpoint: null, isAltered: true });
  },
);

await t.test('an event that commits late is neither passed nor missed', async (t) => {
  const office = await connectAs('talon_office');
  const before = sealer.head!.checkpoint!;
  const slow = (tx: Queries) => recordEvents(tx, [{ type: 'refused' }]);
  await whileUncommitted(await connectAs('talon_issuer'), slow, async () => {
    await addNoise(1);
    const [horizon] = await Promise.all([settledUpTo(office), sealer.seal()]);
    t.same([horizon, sealer.head!.checkpoint], [before.lastEvent, before]);
  });
  await sealer.seal();
  t.equal(sealer.head!.checkpoint!.size, before.size + 2);
});

await t.test('proofs hold at the edges of tiles, after restarts and past unused ids', async (t) => {
  for (const size of [255, 512, 521]) {
    const documentId = await addDocument(kept, `${size}.pdf`);
    await undone((tx) => recordEvents(tx, [{ type: 'refused' }]));
    await addNoise(Math.max(1, size - (await count())));
    sealer = restart();
    await sealer.seal();
    t.equal((await proofOf(documentId)).checkpoint.size, await count());
  }
  t.equal(await check(), null);
});

await t.test("each change that the database's owner makes to an event is caught", async (t) => {
  const ids = await owner.anyFirst(sql.unsafe`select id from events order by id`);
  const unused = ids.filter((id, at) => at > 0 && ids[at - 1] < id - 1).map((id) => id - 1);
  const detailed = await owner.anyFirst(
    sql.unsafe`select id from events where client_id is not null`,
  );
  const anyId = fc.oneof(fc.constantFrom(...ids), fc.constantFrom(...detailed));
  const values = {
    at: sql.fragment`at + interval '1 microsecond'`,
    type: sql.fragment`'confirmed'`,
    address: sql.fragment`case when address is null then '192.0.2.8'::inet end`,
    details: sql.fragment`coalesce(details, '{}') || '{"more":1}'`,
  };
  const columns = await owner.any(sql.unsafe`
    select attname::text as name, atttypid::regtype::text as type from pg_attribute
    where attrelid = 'events'::regclass and attnum > 1 and not attisdropped
  `);
  const edits = columns.map(({ name, type }) => (id: number) => {
    const column = sql.identifier([name]);
    const byType = {
      uuid: sql.fragment`gen_random_uuid()`,
      bigint: sql.fragment`coalesce(${column} + 1, 0)`,
      text: sql.fragment`coalesce(${column} || ' ', '')`,
    };
    return sql.unsafe`update events set ${column} = ${values[name] ?? byType[type]} where id = ${id}`;
  });
  const others = sql.join(
    columns.map(({ name }) => sql.identifier([name])),
    sql.fragment`, `,
  );
  const changes = [
    ...edits,
    (id: number) => sql.unsafe`delete from events where id = ${id}`,
    (id: number) => sql.unsafe`update events set at = at - interval '1 day' where id = ${id}`,
    (id: number, other: number) => sql.unsafe`
      update events e set (${others}) = (
        select ${others} from events where id = ${id}::bigint + ${other} - e.id
      )
      where id in (${id}, ${other})
    `,
    (id: number) => sql.unsafe`
      insert into events (id, ${others}) overriding system value
      select ${unused[id % unused.length]}, ${others} from events where id = ${id}
    `,
  ];
  const pairs = fc.uniqueArray(anyId, { minLength: 2, maxLength: 2 });
  for (const change of changes) {
    const isCaught = fc.asyncProperty(pairs, ([id, other]) =>
      undone(async (tx) => (await tx.query(change(id, other)), (await check(tx)) !== null)),
    );
    await fc.assert(isCaught, { numRuns: 3 });
  }
  t.equal(await check(), null, 'and nothing is found once they are undone');

  const append = (minutes: number) =>
    owner.oneFirst(sql.unsafe`
      insert into events (at, type) values (now() - ${sql.interval({ minutes })}, 'sent') returning id
    `);
  await append(10);
  await sealer.seal();
  t.equal(backDatingIn(sealer.head!), null, 'a long transaction is no back-dating');
  const isReported = fc.asyncProperty(fc.integer({ min: 65, max: 1e6 }), async (minutes) => {
    const id = await append(minutes);
    await sealer.seal();
    await (sealer = restart()).seal();
    return backDatingIn(sealer.head!)?.startsWith(`Event ${id} `) === true;
  });
  await fc.assert(isReported, { numRuns: 3 });

  const caughtUpAtMs = Date.now() - 24 * 3_600_000;
  await files.write('anchor', { ...sealer.head!, caughtUpAtMs, backDated: undefined });
  await append(20 * 60);
  await (sealer = restart()).seal();
  t.equal(backDatingIn(sealer.head!), null, 'nor is what came while the keeper was down');
});

await t.test('so is a change to what lies behind the events, or to the seal', async (t) => {
  const changes = [
    sql.unsafe`update documents set sha256 = sha256('b') where id = ${old}`,
    sql.unsafe`update commitments set subject_opening = replace(subject_opening, 'old', 'new')`,
    sql.unsafe`update commitments set subject_opening = null`,
    sql.unsafe`
      with salts as (update commitments set origin_salt = null)
      update events set address = null, user_agent = null where address is not null
    `,
    sql.unsafe`delete from commitments`,
    sql.unsafe`update documents set name = 'new.pdf' where id = ${old}`,
    sql.unsafe`update checkpoints set signature = sha512('b') where size < 9`,
    sql.unsafe`insert into journal_runs (kind, size, stamp) values ('witness', 8, 'forged')`,
    sql.unsafe`update journal_keys set retired_at = now()`,
    sql.unsafe`update checkpoints set sealed_at = sealed_at - interval '1 year' where size < 9`,
    sql.unsafe`delete from journal_tiles where level = 1`,
    sql.unsafe`insert into journal_keys values (sha256('forger'), now())`,
  ];
  for (const change of changes) {
    t.type(await undone((tx) => tx.query(change).then(() => check(tx))), 'string', change.sql);
  }
  const proving = await undone(async (tx) => {
    await tx.query(sql.unsafe`update events set bytes = 2 where document_id = ${old}`);
    return makeProof(tx, eventsForStaff(HOST, { documentId: old }));
  });
  t.same(proving, { kind: 'journal-altered' });
});

await t.test(
  "an erasure leaves no name, no finding, and others' proofs as they were",
  async (t) => {
    const before = await proofOf(old);
    const { accountId } = kept!;
    await recordEvents(owner, [
      { type: 'unbound', clientId: erased.clientId, accountId },
      { type: 'signed-in', accountId: erased.accountId, address: '192.0.2.9' },
    ]);
    await sealer.seal();
    await addDocument(erased, 'secret-name, not yet sealed.pdf');
    await owner.query(sql.unsafe`select erase_client(${erased.clientId}, 'host', null, null)`);
    await sealer.seal();
    const left = await owner.exists(sql.unsafe`
    select from committed_events
    where client_id = ${erased.clientId} and (origin_salt is not null or subject_opening is not null)
  `);
    t.same([left, await check(), await proofOf(old)], [false, null, before]);
    const stripped = sql.unsafe`
      with salts as (update commitments set origin_salt = null)
      update events set address = null, user_agent = null where account_id = ${accountId}
    `;
    const finding = await undone((tx) => tx.query(stripped).then(() => check(tx)));
    t.type(finding, 'string', 'it is no excuse for an account that it kept');
  },
);

await t.test('a new key signs new proofs of old events, and both are published', async (t) => {
  const former = signer;
  signer = newSigner();
  sealer = restart();
  await sealer.seal();
  t.equal((await proofOf(old)).checkpoint.key, signer.key);
  t.match(await readJournalKeys(owner), [
    { key: former.key, isCurrent: false, retiredAt: Date },
    { key: signer.key, isCurrent: true, retiredAt: null },
  ]);
  t.equal(await check(), null);

  await addNoise(1);
  const stolen = sealer.head!;
  await owner.transaction((tx) => sealBatch(tx, former, stolen, 1e9));
  await sealer.seal();
  t.match(sealer.finding, 'not signed by this keeper', 'the old key cannot add to the seal');
  await owner.query(sql.unsafe`delete from checkpoints where size > ${stolen.frontier.size}`);
  await owner.query(sql.unsafe`
    update journal_tiles set hashes = substring(hashes for length(hashes) - 32)
    where level = 0 and number = ${Math.floor(stolen.frontier.size / 256)}
  `);
  await sealer.seal();
  t.equal(sealer.finding, undefined);
});

await t.test('neither a forged row nor a check that throws keeps the witness off', async (t) => {
  const sinceMs = Date.now() - 2 * 86_400_000;
  await files.write('witness', { sinceMs });
  await owner.query(sql.unsafe`
    insert into journal_runs (kind, ended_at) values ('witness', '2100-01-01'), ('check', null)
  `);
  const day = { time: '03:00', timeZone: 'UTC' };
  const schedule = await createWitnessSchedule({ database: owner, files, signer }, day);
  await schedule.queueIfDue(0);
  const checker = { check: () => Promise.reject(new Error('timed out')) };
  const parts: any = { database: owner, sealer, checker, schedule };
  await t.rejects(serveRun(parts, new AbortController().signal), /timed out/);
  const open = sql.unsafe`delete from journal_runs where ended_at is null returning kind`;
  t.same([await owner.anyFirst(open), schedule.succeededAtMs()], [['witness'], sinceMs]);
  await schedule.record({ isTold: true, witnessed: sealer.head!.checkpoint! });
  await schedule.queueIfDue(0);
  t.same(await owner.anyFirst(open), []);
});

await t.test('nothing is sealed while an upgrade may still put its copy back', async (t) => {
  await owner.query(sql.unsafe`create database talon_before_upgrade template template0`);
  await addNoise(1);
  await sealer.seal();
  t.equal(sealer.head!.frontier.size, (await count()) - 1);
  await owner.query(sql.unsafe`drop database talon_before_upgrade`);
  await sealer.seal();
  t.equal(sealer.head!.frontier.size, await count());
});

await t.test('a tail cut off with its checkpoint stops the sealing, until a reseal', async (t) => {
  const { size, lastEvent, root } = sealer.head!.checkpoint!;
  await owner.query(sql.unsafe`delete from events where id = ${lastEvent}`);
  await owner.query(sql.unsafe`delete from checkpoints where size = ${size}`);
  await recordEvents(owner, [{ type: 'restored', reason: 'forged' }]);
  for (const each of [sealer, (sealer = restart())]) {
    await each.seal();
    t.equal(each.finding, `The keeper has sealed ${size} events; the database has ${size - 1}.`);
  }

  await reseal(owner, files);
  await sealer.seal();
  const event = await owner.one(sql.unsafe`select * from events where type = 'journal-resealed'`);
  t.same(event.details, { formerSize: size, formerRoot: root });
  t.same([sealer.finding, await check()], [undefined, null]);
  t.equal((await proofOf(old)).checkpoint.branch, event.id);
  t.equal(backDatingIn(sealer.head!), null);

  await recordEvents(owner, [{ type: 'restored' }]);
  await sealer.seal();
  t.ok((await proofOf(old)).checkpoint.branch > event.id, 'a proof tells of a later restore');
});
