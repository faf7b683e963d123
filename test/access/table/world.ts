import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import type { Lifetime } from '../../support/lifetime.ts';
import { allSealed, keepJournal } from '../../support/seal.ts';
import { startStack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';
import { fixedAim, type Aim, type IncomingThings, type Things } from './aim.ts';
import { hireCaller, type Caller } from './callers.ts';
import { createFixtures, type BatchStage } from './fixtures.ts';
import { createIncomingFixtures } from './incoming-fixtures.ts';

/** It is in every name that belongs to the clients whom the limited callers do not reach. */
export const MARKER = 'kudzu';
const MARKED_PHONE = '+79125550199';

/** Staff, clients whom they all reach, and others whom the limited ones do not. */
export async function buildWorld(t: Lifetime) {
  const stack = await startStack(t, {
    // A test alert needs Alertmanager. The rest of monitoring would only stir the database.
    monitoring: true,
    keeper: false,
    policies: {
      batches: { undoWindow: '1h' },
      notices: { quietFor: '0s' },
      media: { perAccount: 10 },
    },
  });
  await Promise.all([stack.stop('watchdog'), stack.stop('prometheus')]);
  await keepJournal(t, stack);
  const { database } = stack;
  const make = createFixtures(stack);
  const incoming = createIncomingFixtures(stack, make);

  async function doneFile(client: string, account: number, facts = {}) {
    const id = await incoming.file(client, account, facts);
    await make.post('/incoming/done', { ids: [id] });
    return id;
  }
  /** One request is answered with a file, and another is still owed. */
  async function furnishIncoming(
    word: string,
    client: string,
    account: number,
  ): Promise<IncomingThings> {
    const facts = { name: `scan of ${word}.pdf`, note: `From ${word}` };
    await incoming.request(client, `April of ${word}`);
    const asked = await incoming.request(client, `May of ${word}`);
    return {
      ...asked,
      file: await incoming.file(client, account, { ...facts, item: asked.item }),
      doneFile: await doneFile(client, account, facts),
      heldFile: await incoming.file(client, account, { ...facts, finding: `Worm.${word}` }),
    };
  }

  /** Adds a client with all that a client can have, and a second one that is on the call list. */
  async function furnish(word: string, phone: string): Promise<Things> {
    const [client, unreached] = [make.unique(word), make.unique(word)];
    const contacts = [{ name: `Mr ${word}`, phone, email: `${word}@example.com` }];
    for (const code of [client, unreached]) {
      await make.post('/clients', { code, name: `Example ${word} Ltd`, contacts });
    }
    await make.document(unreached, `example ${word}`);
    for (const code of [client, unreached])
      await make.post(`/clients/${code}/calls`, { note: `Rang ${word}` });
    const account = await make.account(client, `Ms ${word}`);
    const document = await make.document(client, `example ${word}`);
    await make.collect(account, document);
    const { id: invitation } = await make.invitation(client, { name: `Dr ${word}`, phone });
    const pass = await make.pass(client, { name: `Courier of ${word}` });
    const batch = await make.batch(`Acts of ${word}`, [`${client}/${word}.pdf`], 'released');
    const clientId = (await stack.api.get(`/clients/${client}`)).body.id;
    const rule = await make.rule(client, true, make.unique(`Folder of ${word} `));
    const { sending } = (await stack.api.get(`/documents/${document}`)).body;
    await make.post(`/sendings/${sending}/words`, { title: `Taxes of ${word}`, note: word });
    return {
      ...(await furnishIncoming(word, client, account)),
      client,
      clientId,
      account: String(account),
      document,
      sending,
      invitation,
      pass,
      batch,
      rule,
    };
  }

  // The others' things are the newer, so that a cursor on one of them has something after it.
  const mine = await furnish('own', '+79125550100');
  const reached = (await stack.api.get('/clients')).body.clients.map(({ code }) => code);
  const callers: Caller[] = [];
  for (const role of ['viewer', 'sender', 'admin']) {
    for (const clients of [null, reached])
      callers.push(await hireCaller(stack, make, role, clients));
  }
  const theirs = await furnish(MARKER, MARKED_PHONE);
  const { id: responsible } = await make.member({ clients: [mine.client, theirs.client] });
  for (const { client } of [mine, theirs])
    await make.post(`/clients/${client}/responsible`, { responsible });
  const limited = callers.filter(({ isLimited }) => isLimited);

  const shareBatch = (stage: BatchStage) => {
    const paths = [
      `${mine.client}/${make.unique('act-')}`,
      `${theirs.client}/${make.unique(MARKER + '-x')}`,
      'held for want of a code',
    ];
    return make.batch(
      'Month end',
      paths.map((path) => `${path}.pdf`),
      stage,
    );
  };
  const sharedBatch = await shareBatch('released');
  /** One person who keeps the books of both. */
  const sharedAccount = await make.account(
    theirs.client,
    undefined,
    await make.account(mine.client),
  );

  /** The others get more of everything, and do more. */
  async function busyOthers() {
    await furnish(MARKER, MARKED_PHONE);
    await make.post(`/documents/${await make.document(theirs.client, MARKER)}/recall`);
    await make.batch(MARKER, [`${theirs.client}/${make.unique(MARKER + '-x')}.pdf`], 'waiting');
  }
  async function othersCollectSharedBatch() {
    const document = await database.oneFirst(sql.unsafe`
      select d.id from documents d join clients c on c.id = client_id
      where batch_id = ${sharedBatch} and code = ${theirs.client}
    `);
    for (const account of [Number(theirs.account), sharedAccount])
      await make.collect(account, document);
  }

  const own: Aim = {
    ...mine,
    fileName: () => `${make.unique('act-')}.pdf`,
    spare: {
      async client() {
        const { id, code } = await make.post('/clients', {
          code: make.unique('own'),
          name: 'Spare',
        });
        // The API has no call that widens a key.
        for (const table of ['api_keys', 'staff']) {
          const ids = limited.flatMap(({ key, member }) => [key!.id, member!.staff.id]);
          await database.query(sql.unsafe`
            update ${sql.identifier([table])} set client_ids = client_ids || ${id}::uuid
            where id = any(${sql.array(ids, 'uuid')})
          `);
        }
        return code;
      },
      account: async () => String(await make.account(mine.client)),
      document: () => make.document(mine.client),
      sending: async () =>
        (await make.post(`/clients/${mine.client}/sendings`, { title: 'May' })).id,
      invitation: async () => (await make.invitation(mine.client)).id,
      pass: () => make.pass(mine.client),
      rule: () => make.rule(mine.client),
      file: () => incoming.file(mine.client, Number(mine.account)),
      doneFile: () => doneFile(mine.client, Number(mine.account)),
      heldFile: () => incoming.file(mine.client, Number(mine.account), { finding: 'Worm' }),
      request: async () => (await incoming.request(mine.client)).request,
      round: async () => (await incoming.request(mine.client)).round,
      item: () => incoming.answeredItem(mine.client),
      async batch(stage, maker) {
        const id = await make.batch('Acts', [`${mine.client}/${make.unique('act-')}.pdf`], stage);
        return handOver(id, maker);
      },
    },
  };

  async function handOver(batch: string, maker?: string) {
    await database.query(sql.unsafe`
      update batches set created_by = coalesce(${maker ?? null}, created_by) where id = ${batch}
    `);
    return batch;
  }

  return {
    stack,
    make,
    incoming,
    callers,
    limited,
    own,
    others: fixedAim(theirs),
    /** Its code has the length of the others' code, and sorts on the same side of the own ones. */
    missing: fixedAim({
      client: theirs.client.replace(MARKER, 'larch'),
      clientId: randomUUID(),
      account: String(make.newTelegramId()),
      document: randomUUID(),
      sending: randomUUID(),
      invitation: randomUUID(),
      pass: randomUUID(),
      batch: randomUUID(),
      rule: randomUUID(),
      file: randomUUID(),
      doneFile: randomUUID(),
      heldFile: randomUUID(),
      request: randomUUID(),
      round: randomUUID(),
      item: randomUUID(),
    }),
    /** A member who is responsible for a client of each kind. */
    responsible,
    sharedBatch,
    sharedAccount,
    /** A new batch with files for both, as if `maker` had made it before being limited. */
    spareSharedBatch: async (stage: BatchStage, maker?: string) =>
      handOver(await shareBatch(stage), maker),
    busyOthers,
    othersCollectSharedBatch,

    /** Every word, number and id that would betray the others. */
    async secrets(): Promise<string[]> {
      const ids = await database.anyFirst(sql.unsafe`
        with others as (select id from clients where starts_with(code, ${MARKER}))
        select id::text from others
        union select id::text from documents where client_id in (table others)
        union select id::text from sendings where client_id in (table others)
        union select round_id::text from sendings where client_id in (table others) and round_id is not null
        union select id::text from item_states where client_id in (table others)
        union select id::text from passes where client_id in (table others)
        union select id::text from invitations where client_id in (table others)
        union select telegram_id::text from accounts
          where strpos(name, ${MARKER}) > 0 and telegram_id is not null
        union select id::text from folder_names where client_id in (table others)
        union select batch_id::text from batch_shares
          group by batch_id having bool_and(client_id in (table others))
      `);
      return [MARKER, MARKED_PHONE.slice(2), theirs.account, ...ids];
    },
    /** Waits until the bot has said all that it owes. */
    settled: () =>
      waitFor(
        async () =>
          !(await database.exists(sql.unsafe`
            select from notices where settled_at is null
            union all select from incoming_files where not is_announced
          `)),
        'the last notice',
      ).then(() => allSealed(stack)),
  };
}

export type World = Awaited<ReturnType<typeof buildWorld>>;
