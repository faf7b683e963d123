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
  candidates uuid[] not null,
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

-- A path that was held for want of a client, a pattern and a name that is nobody's are on no
-- client's page, and may name this one. A path goes for one word of its names, and a rule, which
-- others still need, only for a whole name. `search_form` comes with a later migration.
create function forget_mentions() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
declare
  names text[] := array(
    select trim(regexp_replace(
      search_form(name), ' (ооо|ooo|[озпн]?ао|ип|тоо|ll[cp]|ltd|inc|gmbh)(?= |$)', '', 'g'
    ))
    from (select old.name union select name from folder_names where client_id = old.id) known (name)
  ) || trim(search_form(old.code));
  -- A short one counts only as a whole word.
  signs text[] := array(
    select case when length(sign) > 3 then sign else ' ' || sign || ' ' end
    from (
      select unnest(names)
      union
      select word from unnest(names) name, string_to_table(name, ' ') word
      where length(word) > 2 and word !~ '^[0-9]'
    ) found (sign)
    where sign <> ''
  );
begin
  delete from batch_held
  where client_id is null and exists (
    select from search_form(path) form, unnest(signs) sign where strpos(form || ' ', sign) > 0
  );
  delete from batch_patterns where exists (
    select from unnest(names) name
    where name <> '' and strpos(search_form(regexp_replace(pattern, '\{\w+\}', ' ')) || ' ', ' ' || name || ' ') > 0
  );
  delete from folder_names r where client_id is null and exists (
    select from unnest(names) known
    where known <> '' and strpos(search_form(r.name) || ' ', ' ' || known || ' ') > 0
  );
  return old;
end
$$;
create trigger forget_mentions before delete on clients
  for each row execute function forget_mentions();

grant select, insert, delete on batch_patterns, folder_names, batch_held to talon_office;
