import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { sql } from 'slonik';
import t from 'tap';
import { startDatabase } from '../support/postgres.ts';
import { Model } from './model/model.ts';
import { addClient, addPerson, addPrincipal, STEPS, type World } from './model/steps.ts';
import { openOffice } from './office.ts';

const SEED = Number(process.env.SEED ?? 20_270_102);
const RUNS = Number(process.env.RUNS ?? 6);
const WEIGHTS = { invite: 6, show: 7, share: 3, tap: 4, send: 3, unbind: 3, changeDocument: 4 };

const postgres = await startDatabase(t);
const office = await openOffice(t, postgres);
const seen = new Set<string>();
let counter = 0;

const sorted = (items: unknown[]) => items.map(String).sort();

/** What each person has, holds a link to, or was told of. */
async function checkPeople({ model }: World) {
  const ids = sql.array(
    model.people.map(({ telegramId }) => telegramId),
    'int8',
  );
  const rows = await postgres.owner.any(sql.unsafe`
    select telegram_id, own.* from accounts a, lateral (
      select 'bound' as what, client_id as id from bindings where account_id = a.id
      union all select 'link', document_id from links where account_id = a.id and revoked_at is null
      union all select 'told', document_id from notices where account_id = a.id and kind = 'document'
    ) own
    where telegram_id = any(${ids})
  `);
  for (const person of model.people) {
    const own = (what: string) =>
      rows.filter((r) => r.telegramId === person.telegramId && r.what === what).map(({ id }) => id);
    const clients = model.clients.filter((c) => c.bound.has(person) && !model.erased.has(c));
    assert.deepEqual(sorted(own('bound')), sorted(clients.map(({ id }) => id)), 'bindings');
    const may = model.documents.filter((each) => model.mayHave(person, each)).map(({ id }) => id);
    assert.deepEqual(sorted(await office.person(person.telegramId).inbox()), sorted(may), 'inbox');
    assert.ok(
      own('link').every((id) => may.includes(id)),
      'a live link without the right',
    );
    const ever = model.documents.filter(({ everFor }) => everFor.has(person)).map(({ id }) => id);
    assert.ok(
      own('told').every((id) => ever.includes(id)),
      'a notice without the right',
    );
  }
}

/** What each principal reads, of this run's clients. */
async function checkPrincipals({ model }: World) {
  const codes = new Set(model.clients.map(({ code }) => code));
  const query = { limit: 1_000 };
  for (const who of model.principals) {
    const call = office.as(who.actor);
    if (who.gone) {
      assert.equal((await call('listClients')).refused, 'unauthorized');
      continue;
    }
    // An unlimited principal also reads what earlier runs have left.
    const here = (rows: any[]) => rows.filter((row) => who.clients || codes.has(row.client));
    const reached = (rows: any[]) =>
      sorted(rows.filter(({ client }) => model.reaches(who, client)).map(({ id }) => id));
    const ids = (rows: any[]) => sorted(here(rows).map(({ id }) => id));
    const documents = reached(model.documents);
    assert.deepEqual(ids((await call('listDocuments', { query })).documents), documents);
    assert.deepEqual(ids((await call('readBoard', { query })).documents), documents);
    assert.deepEqual(
      ids((await call('listInvitations', { query })).invitations),
      reached(model.invitations.filter(({ open }) => open)),
    );
    if (!who.clients) continue;
    const own = model.clients
      .filter((client) => model.reaches(who, client))
      .map(({ code }) => code);
    const { clients } = await call('listClients', { query });
    assert.deepEqual(sorted(clients.map(({ code }) => code)), sorted(own));
    const { events } = await call('readJournal', { query });
    const named = new Set(events.flatMap(({ client }) => client ?? []));
    assert.deepEqual(sorted([...named]), sorted(own), 'the journal');
  }
}

async function walk(steps: [string, number[]][]) {
  const model = new Model();
  let dice: number[] = [];
  const world: World = {
    office,
    model,
    pick: (items) => items[(dice.shift() ?? 0) % items.length],
    saw: (what) => void seen.add(what),
    fresh: () => ++counter,
  };
  for (let count = 0; count < 2; count++) await addClient(world);
  for (const place of [0, 0, 1]) await addPerson(world, model.clients[place]);
  await addPrincipal(world, false, 'admin', null);
  await addPrincipal(world, false, 'sender', model.clients.slice(0, 1));
  await addPrincipal(world, true, 'sender', null);
  for (const [index, [name, rolls]] of steps.entries()) {
    dice = [...rolls];
    await STEPS[name](world);
    model.settle();
    await checkPeople(world);
    if (index % 10 === 9 || name === 'unbind') await checkPrincipals(world);
  }
  await checkPrincipals(world);
}

await t.test('nobody reads or receives what the model denies', async (t) => {
  // The last admin key cannot be revoked.
  await office.host('createKey', { body: { name: 'Spare', role: 'admin' } });
  const name = fc.oneof(
    ...Object.keys(STEPS).map((key) => ({
      arbitrary: fc.constant(key),
      weight: WEIGHTS[key] ?? 1,
    })),
  );
  const rolls = fc.array(fc.noBias(fc.nat(5_039)), { minLength: 8, maxLength: 8 });
  const steps = fc.array(fc.tuple(name, rolls), { minLength: 70, maxLength: 70 });
  await fc.assert(fc.asyncProperty(steps, walk), { seed: SEED, numRuns: RUNS, endOnFailure: true });

  const wanted = [
    ...['unauthorized', 'forbidden', 'unknown', 'bound', 'cancelled', 'used', 'needs-phone'],
    ...['phone: bound', 'phone: other-phone', 'issued', 'no-right', 'unbindAccount'],
    ...['eraseClient', 'chooseAccounts', 'setResponsible', 'cancelInvitation'],
  ];
  t.same(
    wanted.filter((outcome) => !seen.has(outcome)),
    [],
    'the walks meet every kind of outcome',
  );
});
