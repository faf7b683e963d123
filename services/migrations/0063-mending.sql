-- Stored files that did not read back. A mended one stays until a backup holds it again.
create table file_faults (
  document_id uuid primary key references documents on delete cascade,
  -- lost: every backup was searched, and none has a sound copy.
  state text not null default 'damaged' check (state in ('damaged', 'lost', 'mended')),
  found_at timestamptz not null default now(),
  tried_at timestamptz
);

-- How far the keeper has come in reading the stored files back.
create table read_back (
  only_row boolean primary key default true check (only_row),
  pass_began_at timestamptz not null default now(),
  after_document uuid not null default '00000000-0000-0000-0000-000000000000',
  -- The failed downloads up to this event have been followed up.
  after_event bigint not null default 0
);
insert into read_back default values;

-- A drill rehearses a restore. Without room for a scratch database, it only reads the dump.
alter table backup_runs
  add column dump_loaded boolean,
  -- The documents that a drill could not open, which the next one tries again.
  add column unopened uuid[],
  drop constraint backup_runs_kind_check,
  add constraint backup_runs_kind_check check (kind in ('backup', 'upkeep', 'drill'));
