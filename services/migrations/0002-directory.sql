create table clients (
  id uuid primary key default gen_random_uuid(),
  code text not null,
  -- ICU, because the database's own locale may not know the cases of Cyrillic.
  folded_code text collate "C" generated always as (lower(code collate "und-x-icu")) stored unique,
  name text not null,
  created_at timestamptz not null default now()
);

-- Other tables refer to `id`, so that a person's details can be erased from this one row.
create table accounts (
  id bigint generated always as identity primary key,
  telegram_id bigint unique,
  name text,
  username text,
  -- Telegram's hint, and the account's own choice, which wins.
  telegram_language text check (telegram_language in ('en', 'ru')),
  chosen_language text check (chosen_language in ('en', 'ru')),
  language text generated always as (coalesce(chosen_language, telegram_language)) stored,
  blocked_at timestamptz,
  created_at timestamptz not null default now()
);

create table staff (
  id uuid primary key default gen_random_uuid(),
  name text not null,
  role text not null check (role in ('admin', 'sender', 'viewer')),
  account_id bigint references accounts,
  created_at timestamptz not null default now(),
  removed_at timestamptz
);
create unique index staff_by_account on staff (account_id) where removed_at is null;

create table invitations (
  id uuid primary key default gen_random_uuid(),
  code_hash bytea not null unique,
  client_id uuid references clients,
  staff_id uuid references staff,
  created_by text not null,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null,
  used_by bigint references accounts,
  used_at timestamptz,
  check (num_nonnulls(client_id, staff_id) = 1)
);

create table bindings (
  account_id bigint not null references accounts,
  client_id uuid not null references clients,
  invitation_id uuid references invitations,
  created_at timestamptz not null default now(),
  primary key (account_id, client_id)
);
create index bindings_by_client on bindings (client_id);

create table api_keys (
  id uuid primary key default gen_random_uuid(),
  name text not null,
  role text not null check (role in ('admin', 'sender', 'viewer')),
  key_hash bytea not null unique,
  created_at timestamptz not null default now(),
  revoked_at timestamptz
);

grant select (id, language) on accounts to talon_issuer;

grant select on clients, staff, invitations to talon_bot;
grant select, insert, update on accounts to talon_bot;
grant update (account_id) on staff to talon_bot;
grant update (used_by, used_at) on invitations to talon_bot;
grant select, insert on bindings to talon_bot;

grant select on accounts to talon_office;
grant select, insert, update on clients, staff, invitations, api_keys to talon_office;
grant select, delete on bindings to talon_office;
