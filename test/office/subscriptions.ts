import { randomBytes, randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { createKeyWrapper } from '../../services/domain/store/encryption/key-wrapper.ts';
import {
  mintSigningSecret,
  readSigningSecret,
  rewrapSigningSecrets,
  wrappedSecret,
} from '../../services/domain/subscriptions/signing-secret.ts';
import {
  countStuckSubscriptions,
  pruneGivenUpEvents,
} from '../../services/domain/subscriptions/upkeep.ts';
import { createApi } from '../support/api.ts';
import { signIn } from '../support/console.ts';
import type { Stack } from '../support/stack.ts';
import { subscribe } from '../support/subscriber.ts';
import { waitFor } from '../support/wait.ts';
import { isProblem } from './is-problem.ts';

const types = ['document-added'];

export async function subscriptions(t: Test, stack: Stack) {
  const { api, database } = stack;
  for (const code of ['near', 'far']) await api.post('/clients', { code, name: `Example ${code}` });
  const add = async (code = 'near', query = {}): Promise<string> =>
    (await api.upload(code, `${randomUUID()}.pdf`, 'an act', query)).body.id;
  async function newKey(terms: object) {
    const { id, key } = (await api.post('/keys', { name: 'Follower', ...terms })).body;
    return { id, api: createApi(stack.publicUrl, key) };
  }

  await t.test('an event is posted signed, as the journal gives it, until accepted', async (t) => {
    await add();
    const subscriber = await subscribe(t, api, {
      types,
      answer: ({ earlier }) => (earlier ? 200 : 500),
    });
    await api.post('/clients', { code: 'unwanted', name: 'Example' });
    const document = await add('near', { reference: 'INV-7' });
    const { payload, path } = await subscriber.gets(document);
    const [event] = (await api.get(`/journal?document=${document}`)).body.events;
    t.strictSame(payload, { type: 'document-added', timestamp: event.at, data: event });
    t.has({ path, event }, { path: '/hook?key=url-secret', event: { reference: 'INV-7' } });

    await subscriber.comesTo({ state: 'active', waiting: 0 });
    t.same(
      subscriber.posts.map(({ earlier }) => earlier),
      [0, 1],
      'one id, and no other event',
    );
    t.match((await api.get(`${subscriber.path}/attempts`)).body.attempts, [
      { event: event.id, outcome: 'accepted', status: 200 },
      { event: event.id, outcome: 'refused', status: 500 },
    ]);

    const key = Buffer.from(subscriber.secret.slice('whsec_'.length), 'base64');
    const rows = await database.oneFirst(
      sql.unsafe`select string_agg(s::text, '') from subscriptions s`,
    );
    const written =
      (await stack.logs()) + JSON.stringify((await api.get('/journal?order=newest')).body);
    for (const form of ['base64', 'hex'] as const)
      t.notOk((rows + written).includes(key.toString(form)));
    t.notMatch(written, 'url-secret');
    const withPassword = subscriber.url.replace('//', '//user:password@');
    isProblem(
      t,
      await api.post('/subscriptions', { url: withPassword }),
      400,
      'invalid-request',
      /password/,
    );
  });

  await t.test('an event that commits after a later one is not missed', async (t) => {
    const subscriber = await subscribe(t, api, { types });
    const [early, late] = [randomUUID(), randomUUID()];
    /** Inserts an event, and gives the function that commits it. */
    async function begin(document: string) {
      const [inserted, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
      const committed = database.transaction(async (tx) => {
        await tx.query(
          sql.unsafe`insert into events (type, document_id) values ('document-added', ${document})`,
        );
        inserted.resolve();
        await released.promise;
      });
      await Promise.race([inserted.promise, committed]);
      return () => (released.resolve(), committed);
    }
    const [commitEarly, commitLate] = [await begin(early), await begin(late)];
    await add();
    await commitEarly();
    // So the bot has looked while the event in the middle was still to come.
    await subscriber.gets(early);
    await commitLate();
    t.ok(await subscriber.gets(late));
  });

  await t.test('it gets what its maker may read at each attempt, and ends with them', async (t) => {
    const maker = await newKey({ role: 'viewer', clients: ['near'] });
    const subscriber = await subscribe(t, maker.api);
    await add('far');
    await newKey({});
    await subscriber.gets(await add());
    t.same(
      subscriber.posts.map(({ payload }) => payload.data.client),
      ['near'],
    );

    const other = await newKey({ role: 'sender' });
    t.same((await other.api.get('/subscriptions')).body.subscriptions, []);
    for (const answer of [
      await other.api.get(`${subscriber.path}/attempts`),
      await other.api.post(`${subscriber.path}/retry`),
      await other.api.delete(subscriber.path),
    ]) {
      isProblem(t, answer, 404, 'unknown-subscription', /No subscription/);
    }

    subscriber.answer = () => 503;
    await add();
    await subscriber.comesTo({ state: 'failing', waiting: 1 });
    await database.query(sql.unsafe`update api_keys set client_ids = '{}' where id = ${maker.id}`);
    await subscriber.comesTo({ state: 'active', waiting: 0, givenUp: 0 });

    t.has((await api.get(`/keys/${maker.id}/grants`)).body, { subscriptions: 1 });
    await api.delete(`/keys/${maker.id}`);
    t.equal((await api.get(subscriber.path)).status, 404);
    t.has((await api.get('/journal?type=subscription-removed&order=newest')).body.events[0], {
      subscriptionId: subscriber.id,
      reason: 'maker-left',
    });
  });

  await t.test('a pause holds events back, and an erasure meanwhile applies to them', async (t) => {
    const subscriber = await subscribe(t, api, { types });
    await database.query(sql.unsafe`insert into pause (backup_at) values (now())`);
    await api.post('/clients', { code: 'erased', name: 'Example Erased' });
    const document = await add('erased', { reference: 'erased-1' });
    await subscriber.comesTo({ state: 'held' });
    await api.post('/clients/erased/erasure', { confirm: 'erased' });
    await api.delete('/pause');
    t.notMatch(JSON.stringify((await subscriber.gets(document)).payload), /erased/i);
  });

  await t.test('410 disables it, and a retry catches up on all that it missed', async (t) => {
    const subscriber = await subscribe(t, api, { types, answer: () => 410 });
    const first = await add();
    await subscriber.comesTo({ state: 'disabled', disabledReason: 'gone' });
    const second = await add();
    subscriber.answer = () => 200;
    await api.post(`${subscriber.path}/retry`);
    await Promise.all([subscriber.gets(first), subscriber.gets(second)]);
    t.equal(subscriber.posts.length, 3);
  });

  await t.test(
    'after days an event is given up and an endpoint disabled, until a retry',
    async (t) => {
      const subscriber = await subscribe(t, api, { types, answer: () => 500 });
      const document = await add();
      await subscriber.comesTo({ state: 'failing' });
      // A round that is under way has read the failures already, and would not give the event up.
      const ageBetweenRounds = sql.unsafe`
        with aged as (
          update subscriptions set failing_since = now() - interval '6 days'
          where id = ${subscriber.id} and leased_until <= now() returning id
        )
        update subscription_queue set failures = 100 where subscription_id in (table aged)
      `;
      await waitFor(async () => (await database.query(ageBetweenRounds)).rowCount, 'a pause');
      await subscriber.comesTo({ disabledReason: 'failing', waiting: 0, givenUp: 1 });
      t.same(await countStuckSubscriptions(database), { failing: 0, disabled: 1 });
      t.match(await stack.metrics('bot'), 'talon_subscriptions_stuck{state="disabled"}');
      await pruneGivenUpEvents(database);
      subscriber.answer = () => 200;
      await api.post(`${subscriber.path}/retry`);
      t.ok(await subscriber.gets(document));
    },
  );

  await t.test(
    'an event that is always refused is given up, and its endpoint is not',
    async (t) => {
      const subscriber = await subscribe(t, api, { types, answer: () => 400 });
      await add();
      await subscriber.comesTo({ state: 'failing' });
      await database.query(
        sql.unsafe`update subscriptions set failing_since = now() - interval '6 days'`,
      );
      t.same(await countStuckSubscriptions(database), { failing: 1, disabled: 0 });
      await database.query(
        sql.unsafe`update subscription_queue set failures = 100, due_at = now()`,
      );
      await subscriber.comesTo({ state: 'active', failingSince: null, givenUp: 1 });

      await database.query(
        sql.unsafe`update subscription_queue set failed_at = failed_at - interval '31 days'`,
      );
      await pruneGivenUpEvents(database);
      t.has((await api.get(subscriber.path)).body, { givenUp: 0 });
    },
  );

  await t.test('a dead endpoint is only probed, and no endpoint holds up another', async (t) => {
    const dead = await subscribe(t, api, { types, answer: () => 500 });
    const silent = await subscribe(t, api, { types, answer: () => {} });
    const sound = await subscribe(t, api, { types: ['client-added'] });
    await database.query(
      sql.unsafe`insert into events (type) select 'document-added' from generate_series(1, 2000)`,
    );
    await waitFor(() => dead.posts.length > 3 * 16 && silent.posts.length > 0, 'the first probe');
    await api.post('/clients', { code: 'meanwhile', name: 'Example' });
    await waitFor(() => sound.accepted.length > 0, 'the sound endpoint’s event');
    t.ok(dead.posts.length < 60, 'it got three rounds, and then one event at a time');
    await dead.comesTo({ waiting: 2000 });

    dead.answer = ({ payload }) => (payload.data.document ? 200 : 500);
    t.ok(await dead.gets(await add()), 'events that it refuses do not bar one that it takes');
  });

  await t.test('a member subscribes in the console, up to a limit', async (t) => {
    const member = await signIn(stack, 'viewer');
    const fields = { url: `${stack.simulatorUrl}/unused`, types: 'restored' };
    t.match((await member.submit('/subscriptions', fields)).body, /whsec_/);
    t.equal((await member.post('/subscriptions', { url: 'ftp://files.example' })).status, 400);
    for (let count = 1; count < 10; count++) await member.post('/subscriptions', fields);
    t.equal((await member.post('/subscriptions', fields)).status, 409);
    await api.delete(`/staff/${member.staff.id}`);
    t.same((await api.get('/subscriptions')).body.subscriptions, []);
  });

  await t.test('the secret outlives the document key under which it was made', async (t) => {
    const [retired, current, id] = [randomBytes(32), randomBytes(32), randomUUID()];
    const { secret, wrappedKey } = mintSigningSecret(createKeyWrapper(retired), id);
    await database.query(sql.unsafe`
      insert into subscriptions (id, url, wrapped_key, created_by, passed_id)
      values (${id}, '', ${sql.binary(wrappedKey)}, 'nobody', 0)
    `);
    await rewrapSigningSecrets(database, createKeyWrapper(current, [retired]));
    const row = await database.one(
      sql.type(wrappedSecret)`delete from subscriptions where id = ${id} returning *`,
    );
    t.equal(readSigningSecret(createKeyWrapper(current), row), secret);
  });
}
