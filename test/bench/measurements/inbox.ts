import assert from 'node:assert/strict';
import { sql } from 'slonik';
import { PAGE_SIZE, readInbox } from '../../../services/domain/documents/inbox.ts';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { percentile, type Report, type Row } from '../report.ts';
import type { Rig } from '../rig.ts';
import { timeRuns } from '../time-runs.ts';

const RUNS = 9;
const CLIENTS = 300;
/** The most that one batch can give a client. */
const SENDING_SIZE = 10_000;

/** Reads the largest inboxes: one client's in sendings of full size, and one of many clients. */
export async function largeInboxes({ stack, quick }: Rig): Promise<Report> {
  const { database } = stack;
  const sendings = quick ? 1 : 20;
  // They would spend the server's core on the board and the reminders of these documents.
  await Promise.all([stack.stop('office'), stack.stop('bot')]);
  const [large, ...small] = await seedClients(database, 'client', CLIENTS + 1, 1000);
  const smallIds = small.map(({ clientId }) => clientId);
  for (let made = 0; made < sendings; made++) {
    const sendingId = await database.oneFirst(sql.unsafe`
      insert into sendings (client_id) values (${large.clientId}) returning id
    `);
    await seedDocuments(database, [large.clientId], SENDING_SIZE, { oweNotices: false, sendingId });
    await seedDocuments(database, smallIds, SENDING_SIZE / 10, { oweNotices: false });
  }
  const [one, many] = [{ accountId: large.accountId }, { accountId: small[0].accountId }];
  await database.query(sql.unsafe`
    insert into bindings (account_id, client_id)
    select ${many.accountId}::bigint, unnest(${sql.array(smallIds.slice(1), 'uuid')})
  `);
  await database.query(sql.unsafe`vacuum analyze documents, sendings, bindings`);

  const { older } = await readInbox(database, one);
  const cases = [
    ['its first page', one, PAGE_SIZE],
    ['a later page', { ...one, cursor: older }, PAGE_SIZE],
    ['a search that finds many', { ...one, query: 'сверки' }, PAGE_SIZE],
    ['a search that finds few', { ...one, query: 'акт №7777.' }, Math.min(sendings, PAGE_SIZE)],
    ['a search that finds nothing', { ...one, query: 'договор' }, 0],
    [`of ${CLIENTS} clients`, many, PAGE_SIZE],
    [`of ${CLIENTS} clients, a search that finds nothing`, { ...many, query: 'договор' }, 0],
  ] as const;

  const rows: Row[] = [];
  for (const [name, request, expected] of cases) {
    const timesMs = await timeRuns(RUNS, async () => {
      const { entries } = await readInbox(database, request);
      assert.equal(entries.length, expected, name);
    });
    const talon = percentile(timesMs, 50);
    rows.push({ work: `A large inbox, ${name}, p50, ms`, talon, goal: { atMost: 100 } });
  }
  const documents = (sendings * SENDING_SIZE).toLocaleString('en');
  return { rows, notes: [`Large inboxes: ${documents} documents, or a tenth for many clients.`] };
}
