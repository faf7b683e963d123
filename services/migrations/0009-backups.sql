-- Whose backups are whose. A restore brings the id along; a fresh appliance has a new one.
create table appliance (
  only_row boolean primary key default true check (only_row),
  id uuid not null default gen_random_uuid(),
  created_at timestamptz not null default now()
);
insert into appliance default values;

-- The keeper's work on the repository. An `upkeep` checks it and thins out old backups.
create table backup_runs (
  id bigint generated always as identity primary key,
  kind text not null default 'backup' check (kind in ('backup', 'upkeep')),
  state text not null default 'waiting'
    check (state in ('waiting', 'running', 'succeeded', 'failed')),
  -- Null for a scheduled run.
  asked_by text,
  -- The admin's word that a repository which has vanished is gone for good.
  new_repository boolean not null default false,
  created_at timestamptz not null default now(),
  started_at timestamptz,
  ended_at timestamptz,
  -- A hash of its address, which may hold a password.
  repository text,
  snapshot text,
  documents integer,
  failure text,
  -- Whether retention has since removed the backup.
  removed boolean not null default false
);
create unique index backup_runs_one_waiting on backup_runs (kind) where state = 'waiting';
create index backup_runs_by_time on backup_runs (kind, started_at);

-- Has its row from a restore until an admin resumes. Meanwhile no link is issued, no notice sent.
create table pause (
  only_row boolean primary key default true check (only_row),
  since timestamptz not null default now(),
  backup_at timestamptz not null,
  -- The removals that the restore undid. Null if the database that knew of them is lost.
  undone jsonb
);

grant select, insert (asked_by, new_repository), update (new_repository)
  on backup_runs to talon_office;
grant select, delete on pause to talon_office;
grant select (since) on pause to talon_bot;
