-- Messages that the bot owes. A row is written in the transaction that makes it owed.
create table notices (
  id bigint generated always as identity primary key,
  account_id bigint not null references accounts,
  -- document: a document arrived.
  -- link-used: the link's message must now say that the file went out, and when.
  -- reissue-limit: tells a staff account that `about_account_id` asked for too many links.
  kind text not null check (kind in ('document', 'link-used', 'reissue-limit')),
  document_id uuid,
  link_id bigint,
  about_account_id bigint,
  created_at timestamptz not null default now(),
  due_at timestamptz not null default now(),
  tries integer not null default 0,
  settled_at timestamptz,
  outcome text check (outcome in ('sent', 'blocked', 'dropped', 'failed'))
);
create index notices_owed on notices (due_at) where settled_at is null;
create index notices_owed_by_account on notices (account_id, id) where settled_at is null;

grant insert on notices to talon_issuer;
grant select, insert, update, delete on notices to talon_bot;
grant select, insert on notices to talon_office;
