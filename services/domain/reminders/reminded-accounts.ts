import { sql } from 'slonik';

/**
 * The rows `(account_id, bound_at, count, last_at)` of the accounts that the bot can remind of the
 * document in `board b`, with their reminders so far. One that Telegram refused counts, or a client
 * whom the bot cannot reach would never get a call. An item that was returned starts again.
 */
export const REMINDED_ACCOUNTS = sql.fragment`(
  select bound.account_id, bound.created_at as bound_at, past.count, past.last_at
  from bindings bound
  join accounts a on a.id = bound.account_id and a.blocked_at is null and a.channel <> 'pass'
  cross join lateral (
    select count(*), max(at) as last_at from events
    where document_id = b.document_id and account_id = a.id
      and type in ('reminded', 'reminder-refused') and at > coalesce(b.asked_at, '-infinity')
  ) past
  where bound.client_id = b.client_id
    and is_chosen(a.id, (select chosen_ids from documents where id = b.document_id))
)`;

/** The kind of notice that reminds of the row of `board b`. */
export const REMINDER_KIND = sql.fragment`case when b.due_on is null then 'reminder' else 'request-reminder' end`;
