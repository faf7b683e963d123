-- A member's own choice in the console. Until they make one, their account's language serves.
alter table staff add column language text check (language in ('en', 'ru'));

-- A member has at most one: a new link takes the place of the last.
create table sign_in_links (
  staff_id uuid primary key references staff,
  secret_hash bytea not null unique,
  expires_at timestamptz not null
);

create table sessions (
  secret_hash bytea primary key,
  staff_id uuid not null references staff,
  created_at timestamptz not null default now(),
  seen_at timestamptz not null default now()
);
create index sessions_by_staff on sessions (staff_id);

grant select, insert, update on sign_in_links to talon_bot;
grant select, insert, update, delete on sign_in_links, sessions to talon_office;
