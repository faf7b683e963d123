-- An account is one person's way in: a Telegram user, an e-mail address or a pass.
alter table accounts
  add column channel text not null default 'telegram' check (channel in ('telegram', 'email', 'pass')),
  -- In lower case. Null once the person's details are erased.
  add column email text unique,
  -- What staff and the API call the account. Telegram's user ids are positive, so none can clash.
  add column number bigint unique generated always as (
    case when channel = 'pass' or email is not null then -id else telegram_id end
  ) stored,
  add constraint accounts_address check (
    (telegram_id is null or channel = 'telegram') and (email is null or channel = 'email')
  );
