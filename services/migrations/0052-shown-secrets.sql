-- The keys, invitations and sign-in links that a form of the console has made, so that their page
-- can be reloaded and the form is not obeyed twice. `sealed` holds ids and secrets, and no names.
-- Its key comes from the session's cookie, which the database never has.
create table shown_secrets (
  id text primary key,
  session_hash bytea not null references sessions on delete cascade,
  -- Emptied some time after `shown_until`. The row stays, to stop a late repeat of the form.
  sealed bytea,
  shown_until timestamptz not null
);
create index shown_secrets_by_session on shown_secrets (session_hash);

grant select, insert, update on shown_secrets to talon_office;
