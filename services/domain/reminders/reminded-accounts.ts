import { sql, type FragmentSqlToken } from 'slonik';

/**
 * The rows `(account_id, bound_at, is_refused, count, last_at)` of the accounts `a` that meet a
 * condition and that the document in `board b` is for, with their reminders so far. One that Telegram
 * refused counts, or a client whom the bot cannot reach would never get a call. An item that was
 * returned starts again.
 */
const accountsWhere = (condition: FragmentSqlToken): FragmentSqlToken => sql.fragment`(
  select bound.account_id, bound.created_at as bound_at, a.blocked_at is not null as is_refused,
    past.count, past.last_at
  from bindings bound
  join accounts a on a.id = bound.account_id and a.channel <> 'pass' and (${condition})
  cross join lateral (
    select count(*), max(at) as last_at from events
    where document_id = b.document_id and account_id = a.id
      and type in ('reminded', 'reminder-refused') and at > coalesce(b.asked_at, '-infinity')
  ) past
  where bound.client_id = b.client_id
    and is_chosen(a.id, (select chosen_ids from documents where id = b.document_id))
)`;

/** Those that the bot can remind. */
export const REMINDED_ACCOUNTS = accountsWhere(sql.fragment`a.blocked_at is null`);

/** Those that staff can have reminded. Only another mail shows that a refused address works again. */
export const ACCOUNTS_TO_TRY = accountsWhere(
  sql.fragment`a.blocked_at is null or a.channel = 'email'`,
);

/** The kind of notice that reminds of the row of `board b`. */
export const REMINDER_KIND = sql.fragment`case when b.due_on is null then 'reminder' else 'request-reminder' end`;
