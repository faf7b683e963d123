import { sql } from 'slonik';
import type { Database } from '../../../services/platform/postgres.ts';
import { seedClients } from '../../bot/seed.ts';
import { signIn } from '../../support/console.ts';
import { percentile, type Report } from '../report.ts';
import type { Rig } from '../rig.ts';

const CLIENTS = 300;
const DOCUMENTS_AT_ONCE = 1_000;
const RUNS = 15;
const EVENTS_OF_A_DOCUMENT =
  'document-added notified issued claimed interrupted resumed spent sent refused confirmed';

/** Rows only: no page reads a stored file. */
async function seedYears(database: Database, documents: number) {
  const clientIds = (await seedClients(database, 'client', CLIENTS, 1000)).map((c) => c.clientId);
  for (let first = 0; first < documents; first += DOCUMENTS_AT_ONCE) {
    await database.query(sql.unsafe`
      with added as (
        insert into documents (
          id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, created_at
        )
        select
          gen_random_uuid(), (${sql.array(clientIds, 'uuid')})[1 + n % ${CLIENTS}::int],
          name, lower(name), 'application/pdf', 200000, sha256('a'), sha256('b') || sha256('c'),
          now() - (${documents}::int - n) * interval '5 minutes'
        from generate_series(${first}::int, ${first + DOCUMENTS_AT_ONCE - 1}::int) n,
          concat((array['Акт сверки', 'Счет-фактура', 'Invoice'])[1 + n / 300 % 3], ' ', n, '.pdf') name
        returning id, client_id, created_at
      )
      insert into events (at, type, client_id, account_id, document_id, address)
      select added.created_at, type, client_id, account_id, id, '192.0.2.1'
      from added join bindings using (client_id), string_to_table(${EVENTS_OF_A_DOCUMENT}, ' ') type
      order by added.created_at
    `);
  }
  for (const table of ['documents', 'events', 'clients', 'bindings']) {
    await database.query(sql.unsafe`analyze ${sql.identifier([table])}`);
  }
}

export async function pages({ stack, quick }: Rig): Promise<Report> {
  const documents = quick ? 2_000 : 200_000;
  await seedYears(stack.database, documents);
  const member = await signIn(stack);
  const { id } = await stack.database.one(
    sql.unsafe`select id from documents where client_id is not null order by created_at offset 500 limit 1`,
  );
  const paths = {
    Home: '',
    Clients: '/clients',
    'Clients, searched': '/clients?q=27',
    'A client': '/clients/client-7',
    Invitations: '/invitations',
    Documents: '/documents',
    'Documents, a late page': `/documents?after=${id}`,
    'Search, a common word': '/documents?q=сверки',
    'Search, one old document': '/documents?q=1234.pdf',
    'Search, a client and a word': '/documents?q=client-27+invoice',
    'Search, nothing found': '/documents?q=договор',
    'Search, two words never together': '/documents?q=сверки+invoice',
    'Search, two letters, nothing found': '/documents?q=щщ',
    'A document': `/documents/${id}`,
    Journal: '/journal',
    'Journal, a late page': '/journal?after=1000',
    'Journal, a rare event': '/journal?type=recalled',
    'Journal, a client and an event': '/journal?client=client-7&type=confirmed',
    Staff: '/staff',
    'API keys': '/keys',
  };
  const rows = [];
  for (const [name, path] of Object.entries(paths)) {
    const timesMs = [];
    for (let run = 0; run < RUNS; run++) {
      const startedAt = performance.now();
      const { status } = await member.get(path);
      timesMs.push(performance.now() - startedAt);
      if (status !== 200) throw new Error(`${name} answered ${status}`);
    }
    rows.push({ work: `${name}, p50, ms`, talon: percentile(timesMs, 50) });
  }
  const size = `${documents.toLocaleString('en')} documents, with ten events each`;
  return { rows, notes: [`Console pages: ${CLIENTS} clients and ${size}.`] };
}
