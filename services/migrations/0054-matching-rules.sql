create table batch_patterns (
  id uuid primary key default gen_random_uuid(),
  pattern text not null unique,
  created_by text not null,
  created_at timestamptz not null default now()
);

-- Staff's word on a folder's name. With no client, such a folder is nobody's.
create table folder_names (
  id uuid primary key default gen_random_uuid(),
  -- See `folderKey`.
  key text not null,
  name text not null,
  client_id uuid references clients on delete cascade,
  -- The clients whom the name fitted when it was confirmed: see `standing-names.ts`.
  claimants uuid[] not null,
  -- Whether a principal that is limited to some clients said it: see `saved-rules.ts`.
  by_limited boolean not null,
  created_by text not null,
  created_at timestamptz not null default now()
);
create index folder_names_by_key on folder_names (key);
create index folder_names_by_client on folder_names (client_id);

-- The files of a batch that did not go: those that its plan held, and those left at its release.
create table batch_held (
  batch_id uuid not null references batches,
  path text not null,
  reason text not null,
  client_id uuid references clients on delete cascade
);
create index batch_held_by_batch on batch_held (batch_id);
create index batch_held_by_client on batch_held (client_id);

-- The number of the file whose detached signature this is.
alter table batch_files add column signs integer;

-- A file that was held for want of a client is on no client's page, and its path may name this one.
create function forget_held_paths() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  delete from batch_held
  where client_id is null and exists (
    select from regexp_split_to_table(old.code || ' ' || old.name, '[\s"«»“”„.,()]+') word
    where (length(word) > 3 or word = old.code)
      and strpos(lower(path collate "und-x-icu"), lower(word collate "und-x-icu")) > 0
  );
  return null;
end
$$;
create trigger forget_held_paths after delete on clients
  for each row execute function forget_held_paths();

grant select, insert, delete on batch_patterns, folder_names, batch_held to talon_office;
