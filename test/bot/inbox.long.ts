import { sql } from 'slonik';
import t from 'tap';
import { PAGE_SIZE, readInbox } from '../../services/domain/documents/inbox.ts';
import { startDatabase } from '../support/postgres.ts';
import { seedClients, seedDocuments } from './seed.ts';

const { owner, connectAs } = await startDatabase(t);
const bot = await connectAs('talon_bot');
const [large, ...small] = await seedClients(owner, 'client', 301, 1000);
for (let batch = 0; batch < 20; batch++) {
  await seedDocuments(owner, [large.clientId], 10_000, { oweNotices: false });
}
const smallIds = small.map(({ clientId }) => clientId);
await seedDocuments(owner, smallIds, 20_000, { oweNotices: false });
await owner.query(sql.unsafe`
  insert into bindings (account_id, client_id)
  select ${small[0].accountId}::bigint, unnest(${sql.array(smallIds.slice(1), 'uuid')})
`);
await owner.query(sql.unsafe`vacuum analyze documents, bindings`);

const { accountId } = large;
const { older } = await readInbox(bot, { accountId });
const cases = [
  ['the first of 200,000', { accountId }, PAGE_SIZE],
  ['a later page', { accountId, cursor: older }, PAGE_SIZE],
  ['a search that finds many', { accountId, query: 'сверки' }, PAGE_SIZE],
  ['a search that finds few', { accountId, query: 'акт №7777.' }, PAGE_SIZE],
  ['a search that finds nothing', { accountId, query: 'договор' }, 0],
  ['an account of 300 clients', { accountId: small[0].accountId }, PAGE_SIZE],
  ['its search that finds nothing', { accountId: small[0].accountId, query: 'договор' }, 0],
] as const;

for (const [name, request, expected] of cases) {
  t.test(name, async (t) => {
    const timesMs = [];
    for (let run = 0; run < 9; run++) {
      const began = performance.now();
      const { entries } = await readInbox(bot, request);
      timesMs.push(performance.now() - began);
      if (run === 0) t.equal(entries.length, expected);
    }
    const medianMs = timesMs.sort((a, b) => a - b)[4];
    t.ok(medianMs < 100, `${name}: ${medianMs.toFixed(1)} ms`);
  });
}
