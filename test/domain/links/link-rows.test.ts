import { sql } from 'slonik';
import t from 'tap';
import { findLinks, LEDGER_SESSION } from '../../../services/domain/links/storage/link-rows.ts';
import { connectPostgres } from '../../../services/platform/postgres/database.ts';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { shippedTerms } from '../../support/deliveries.ts';
import { startDatabase } from '../../support/postgres.ts';
import { rowsRead } from '../../support/rows-read.ts';

const { owner, urlAs } = await startDatabase(t);

await t.test('a lookup reads a few rows, though planned on empty tables', async (t) => {
  const issuer = await connectPostgres({ url: urlAs('talon_issuer'), poolSize: 1 }, LEDGER_SESSION);
  await owner.query(sql.unsafe`vacuum analyze`);
  const tokenHash = '00'.repeat(31) + '07';
  t.same(await findLinks(issuer, [{ tokenHash }]), [], 'the plan is made now, and kept');

  const clients = await seedClients(owner, 'client', 500, 1_000);
  const clientIds = clients.map(({ clientId }) => clientId);
  await seedDocuments(owner, clientIds, 500, { oweNotices: false });
  await owner.query(sql.unsafe`
    with
      policy as (insert into link_policies values ('test', ${JSON.stringify(shippedTerms())}::jsonb)),
      linked as (
        insert into links (token_hash, account_id, document_id, policy_hash, request_key, counted, expires_at)
        select decode(lpad(to_hex(row_number() over ()), 64, '0'), 'hex'),
          bindings.account_id, id, 'test', id, false, now()
        from documents join bindings using (client_id)
        returning id, token_hash
      )
    insert into attempts select token_hash, gen_random_uuid(), id from linked
  `);

  const count = await rowsRead(issuer, async (tx) => {
    const found = await findLinks(tx, [{ tokenHash }, { secretHash: tokenHash }]);
    t.match(found, [{ keys: [{ attemptId: null }, { index: 1, attemptId: String }] }]);
    t.equal(found.length, 1, 'a link is read once, however many keys name it');
  });
  t.ok(count > 0 && count < 20, `${count} rows`);
  await issuer.end();
});
