-- Which account may ask for which document.
create view rights as
  select bindings.account_id, documents.id as document_id
  from documents join bindings using (client_id)
  where documents.recalled_at is null
  union all
  select account_id, id from documents where account_id is not null and recalled_at is null;

-- Checks a right and holds it until commit: a recall or an unbinding either comes first and is seen
-- here, or waits and then finds the new link to revoke. Row locks need the right to update, which
-- the bot must not have; hence `security definer`.
create function hold_right(account bigint, document uuid) returns boolean
language sql security definer set search_path = public, pg_temp as $$
  select from documents where id = document for share;
  select from bindings
  where account_id = account and client_id = (select client_id from documents where id = document)
  for share;
  select exists (select from rights where account_id = account and document_id = document);
$$;

create table link_policies (
  hash text primary key,
  terms jsonb not null
);

create table links (
  id bigint generated always as identity primary key,
  token_hash bytea not null unique,
  account_id bigint not null references accounts,
  document_id uuid not null references documents,
  previous_id bigint,
  policy_hash text not null references link_policies,
  issued_at timestamptz not null default now(),
  expires_at timestamptz not null,

  -- The tap that asked for it, so that the same update makes one link.
  request_key text not null,
  -- Whether it counts towards the reissue limit.
  counted boolean not null,
  message text not null default 'pending' check (message in ('pending', 'delivered', 'lost')),
  message_id bigint,

  revoked_at timestamptz,
  revoked_reason text,

  -- Goes up with every change below, and with a revocation. The issuer writes only over the
  -- version that it read.
  version integer not null default 0,
  -- "expired" and "revoked" follow from the times, and are not stored.
  state text not null default 'free' check (state in ('free', 'busy', 'spent', 'exhausted')),
  returns integer not null default 0 check (returns >= 0),
  spent_at timestamptz,
  sent_at timestamptz,
  -- The newest attempt, the only one that can be alive: see `link.ts`.
  attempt json,
  -- How many refusals of each reason are in the journal.
  refusals json not null default '{}',
  -- When its earliest lease ends. The index is on `leased`, so that a renewal leaves it alone.
  lease_until timestamptz,
  leased boolean not null default false,

  check ((state = 'spent') = (spent_at is not null)),
  check (sent_at is null or spent_at is not null)
) with (fillfactor = 70);
create unique index links_one_live on links (account_id, document_id) where revoked_at is null;
create index links_by_document on links (document_id);
create index links_leased on links (id) where leased;

create table attempts (
  secret_hash bytea primary key,
  id uuid not null,
  link_id bigint not null references links,
  -- The claiming /24.
  network text
);
create index attempts_by_link on attempts (link_id);

create table confirmations (
  document_id uuid not null references documents,
  account_id bigint not null references accounts,
  confirmed_at timestamptz not null default now(),
  primary key (document_id, account_id)
);

grant select on links, link_policies to talon_issuer, talon_bot, talon_office;
grant select on rights, confirmations to talon_bot, talon_office;

grant update (version, state, returns, spent_at, sent_at, attempt, refusals, lease_until, leased)
  on links to talon_issuer;
grant select, insert on attempts to talon_issuer;

grant execute on function hold_right to talon_bot;
grant insert on links, link_policies, confirmations to talon_bot;
grant update (message, message_id) on links to talon_bot;

grant update (revoked_at, revoked_reason, version) on links to talon_bot, talon_office;
