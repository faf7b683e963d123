import { sql } from 'slonik';
import type { Database } from '../../services/platform/postgres/database.ts';

/** Clients `<prefix>-1`…, each with one bound account whose Telegram id is `firstTelegramId + n`. */
export async function seedClients(
  database: Database,
  prefix: string,
  count: number,
  firstTelegramId: number,
): Promise<readonly { clientId: string; accountId: number; telegramId: number }[]> {
  return database.any(sql.unsafe`
    with wanted as (
      select gen_random_uuid() as client_id, ${prefix} || '-' || n as code,
        ${firstTelegramId}::bigint + n as telegram_id
      from generate_series(1, ${count}::int) n
    ),
    added_clients as (insert into clients (id, code, name) select client_id, code, code from wanted),
    added as (
      insert into accounts (telegram_id) select telegram_id from wanted returning id, telegram_id
    ),
    bound as (
      insert into bindings (account_id, client_id)
      select id, client_id from added join wanted using (telegram_id)
    )
    select client_id, id as account_id, telegram_id
    from added join wanted using (telegram_id) order by telegram_id
  `);
}

/** Rows without stored bytes, dealt out among the clients. The bot never reads a document. */
export async function seedDocuments(
  database: Database,
  clientIds: readonly string[],
  count: number,
  { oweNotices, sendingId }: { oweNotices: boolean; sendingId?: string },
) {
  // A schema from before sendings is seeded too.
  const [column, value] = sendingId
    ? [sql.fragment`, sending_id`, sql.fragment`, ${sendingId}::uuid`]
    : [sql.fragment``, sql.fragment``];
  await database.query(sql.unsafe`
    with added as (
      insert into documents (
        id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key ${column}
      )
      select
        gen_random_uuid(), (${sql.array(clientIds, 'uuid')})[1 + n % ${clientIds.length}::int],
        'Акт сверки №' || n || '.pdf', 'акт сверки no' || n || '.pdf', 'application/pdf', 1000,
        sha256('a'), sha256('b') || sha256('c') ${value}
      from generate_series(1, ${count}::int) n
      returning id, client_id
    )
    insert into notices (account_id, kind, document_id)
    select account_id, 'document', id from added join bindings using (client_id) where ${oweNotices}
  `);
}
