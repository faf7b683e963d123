import { sql } from 'slonik';
import type { Database } from '../../services/platform/postgres/database.ts';

const ITEMS = ['Bank statement', 'Sales acts', 'Receipts', 'Payroll'];

/**
 * A request to every client each month. One item in eleven is never answered, and staff have left
 * one answer in seven without a verdict. The files of the last two months are new.
 */
export async function fillRequests(database: Database, months: number) {
  await database.query(sql.unsafe`
    with
      rounds as materialized (
        select gen_random_uuid() as id, ago, now() - ago * interval '30 days' as at
        from generate_series(${months}::int, 1, -1) ago
      ),
      asked as (
        insert into sendings (client_id, title, due_on, round_id, created_at)
        select c.id, 'Month ' || ago, at + interval '10 days', rounds.id, at from rounds, clients c
        returning id, client_id, created_at
      ),
      wanted as materialized (
        select gen_random_uuid() as id, gen_random_uuid() as file_id, asked.id as sending_id, client_id,
          created_at as at, name, place, row_number() over () as n
        from asked, unnest(${sql.array(ITEMS, 'text')}) with ordinality item (name, place)
      ),
      items as (
        insert into request_items (id, sending_id, place, name, asked_at, accepted_at)
        select id, sending_id, place, name, at, case when n % 11 > 0 and n % 7 > 0 then at end from wanted
      ),
      stored as (
        insert into documents (
          id, kind, chosen_ids, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, created_at
        )
        select file_id, 'incoming', '{}', client_id, name || '.pdf', '', '', 200000, sha256('a'), sha256('b'), at
        from wanted where n % 11 > 0
      )
    insert into incoming_files (
      document_id, client_id, account_id, item_id, received_at, filed_at, is_announced, done_at
    )
    select file_id, client_id, account_id, wanted.id, at, at, true,
      case when at < now() - interval '70 days' then at end
    from wanted join bindings using (client_id) where n % 11 > 0 order by at
  `);
  await database.query(sql.unsafe`analyze request_items, incoming_files`);
}
