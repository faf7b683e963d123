import { sql } from 'slonik';
import { refreshBoard } from '../../services/domain/board/refresh-board.ts';
import { connectPostgres } from '../../services/platform/postgres/database.ts';
import { seedClients } from '../bot/seed.ts';
import { shippedTerms } from '../support/deliveries.ts';
import { allSealed } from '../support/seal.ts';
import { fillRequests } from './fill-requests.ts';
import { Meter } from './processes.ts';
import type { Rig } from './rig.ts';

export const CLIENTS = 300;
export const FIRST_TELEGRAM_ID = 1_000;
const BATCH_SIZE = 2_000;
const COLLECTED =
  'document-added notified issued claimed interrupted resumed spent sent refused confirmed';
const IGNORED = `document-added notified${' reminded'.repeat(8)}`;

/**
 * A batch every week up to now, with ten events for each document. One in thirteen is never
 * collected, and ten clients have blocked the bot. Rows only: no page reads a stored file.
 * Where a keeper runs, it answers with what sealing those events took.
 */
export async function fillYears(rig: Rig, documents: number) {
  const { stack, server } = rig;
  if (!('keeper' in server)) return void (await fill(rig, documents));
  // Held still, and not stopped, so that it keeps its pid and its core.
  process.kill(server.keeper, 'SIGSTOP');
  try {
    await fill(rig, documents);
  } finally {
    process.kill(server.keeper, 'SIGCONT');
  }
  const sealing = new Meter(server);
  await sealing.time(() => allSealed(stack, 1_200_000));
  return sealing;
}

async function fill({ stack, held }: Rig, documents: number) {
  const clients = await seedClients(stack.database, 'client', CLIENTS, FIRST_TELEGRAM_ID);
  const clientIds = clients.map(({ clientId }) => clientId);
  // Without triggers and foreign keys the fill takes a fraction of the time.
  const database = await connectPostgres(
    { url: stack.postgresUrl, poolSize: 1 },
    {
      statementTimeoutMs: 600_000,
      parameters: { session_replication_role: 'replica', synchronous_commit: 'off' },
    },
  );
  held.defer(() => database.end());
  await database.query(sql.unsafe`
    insert into link_policies values ('bench', ${JSON.stringify(shippedTerms())}::jsonb)
  `);
  await database.query(sql.unsafe`
    update accounts set blocked_at = now() where telegram_id > ${FIRST_TELEGRAM_ID + CLIENTS - 10}
  `);
  for (let first = 0; first < documents; first += BATCH_SIZE) {
    await database.query(sql.unsafe`
      with
        batch as (
          insert into batches (name, state, created_by, created_at)
          values (
            ${`Week ${first / BATCH_SIZE + 1}`}, 'released', 'host',
            now() - ${(documents - first) / BATCH_SIZE}::int * interval '7 days'
          )
          returning id, created_at
        ),
        sent as (
          insert into sendings (client_id, batch_id, created_at)
          select unnest(${sql.array(clientIds, 'uuid')}), id, created_at from batch
          returning id, client_id
        ),
        added as (
          insert into documents (
            id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key,
            batch_id, created_at, sending_id
          )
          select
            gen_random_uuid(), sent.client_id,
            name, search_form(name), 'application/pdf', 200000 + n, sha256('a'),
            sha256('b') || sha256('c'), batch.id, batch.created_at, sent.id
          from batch, sent, generate_series(${first}::int, ${first + BATCH_SIZE - 1}::int) n,
            concat((array['Акт сверки', 'Счет-фактура', 'Invoice'])[1 + n / 300 % 3], ' ', n, '.pdf') name
          where sent.client_id = (${sql.array(clientIds, 'uuid')})[1 + n % ${CLIENTS}::int]
          returning id, client_id, created_at + size_bytes % 2000 * interval '1 minute' as at,
            size_bytes % 13 > 0 as collected
        ),
        shared as (
          insert into batch_shares
          select batch.id, client_id, count(*) from batch, added group by batch.id, client_id
        ),
        owned as (select added.*, account_id from added join bindings using (client_id)),
        linked as (
          insert into links (
            token_hash, account_id, document_id, policy_hash, request_key, counted, message,
            issued_at, expires_at, state, spent_at, sent_at, attempt
          )
          select sha256(uuid_send(id)), account_id, id, 'bench', id, false, 'delivered',
            at, at, 'spent', at, at, ${JSON.stringify(ENDED_ATTEMPT)}::json
          from owned where collected
          returning id, document_id, account_id
        ),
        listed as (
          insert into link_documents (link_id, document_id, account_id, counted)
          select *, false from linked
        )
      insert into events (at, type, client_id, account_id, document_id, address)
      select at, type, client_id, account_id, id, '192.0.2.1'
      from owned, string_to_table(case when collected then ${COLLECTED} else ${IGNORED} end, ' ') type
    `);
  }
  // Or the keeper would look through all those breaks while something else is timed.
  await database.query(sql.unsafe`update read_back set after_event = (select max(id) from events)`);
  await database.query(sql.unsafe`
    with called as (
      insert into call_notes (client_id, note, created_by)
      select id, 'Will collect them this week', 'host' from clients, generate_series(1, 20)
    )
    insert into put_offs (client_id, until, ends_at)
    select id, current_date + 7, current_date + 7 from clients where code like '%00'
  `);
  await fillRequests(database, Math.ceil(documents / 8_000));
  await database.query(
    sql.unsafe`analyze sendings, documents, events, links, clients, bindings, accounts`,
  );
  await database.query(sql.unsafe`
    insert into board_changes (document_id)
    select id from (
      select id, created_at from documents where kind = 'outgoing' union all select id, asked_at from request_items
    ) rows order by created_at
  `);
  while (!(await refreshBoard(database)));
  await database.query(sql.unsafe`
    update board set ran_out_at = now(), staff_told = true where stage <= 'spent'
  `);
  // What autovacuum would have done over those years.
  await database.query(sql.unsafe`vacuum analyze`);
  await database.query(sql.unsafe`checkpoint`);
}

const ENDED_ATTEMPT = {
  id: '00000000-0000-4000-8000-000000000000',
  secretHash: '',
  network: null,
  leaseUntil: 0,
  streams: [],
  written: [],
  bytes: 0,
  requests: 1,
  copied: true,
  repeats: 0,
  broken: false,
  charged: false,
  failed: false,
};
