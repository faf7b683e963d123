-- A file that a client has sent is a document of a kind of its own, so that the store's upkeep,
-- backups, retention and erasure cover it. It is chosen for no account, so no link can lead to it.
alter table documents
  drop constraint documents_kind,
  drop constraint documents_owner,
  add constraint documents_kind check (kind in ('outgoing', 'incoming', 'media', 'canary')),
  add constraint documents_owner check ((kind in ('outgoing', 'incoming')) = (client_id is not null)),
  add constraint documents_incoming check (kind <> 'incoming' or (chosen_ids = '{}') is true);

create table incoming_files (
  document_id uuid primary key references documents on delete cascade,
  number bigint generated always as identity unique,
  client_id uuid not null,
  -- Who sent it.
  account_id bigint not null references accounts,
  note text,
  received_at timestamptz not null default now(),
  -- Whether staff have been owed their notice of it.
  is_announced boolean not null default false,
  opened_at timestamptz,
  done_at timestamptz,
  removed_by text check (removed_by in ('sender', 'staff')),
  -- `released`: an admin has overruled the scanner.
  scan text check (scan in ('clean', 'found', 'failed', 'released')),
  finding text
);
create index incoming_by_client on incoming_files (client_id, number);
create index incoming_by_account on incoming_files (account_id, number);
create index incoming_undone on incoming_files (number) where done_at is null and removed_by is null;
create index incoming_unannounced on incoming_files (number) where not is_announced;
create index incoming_unscanned on incoming_files (number) where scan is null and removed_by is null;

-- A sender who takes a file back may have sent the wrong one, so its name and note go too.
create function remove_incoming_file(document uuid, remover text) returns boolean
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  -- The row of `documents` first, as an erasure takes them.
  perform from documents where id = document and kind = 'incoming' for no key update;
  update incoming_files set removed_by = remover, note = case when remover = 'staff' then note end
  where document_id = document and removed_by is null
    and (remover = 'staff' or (opened_at is null and done_at is null));
  if not found then return false; end if;
  update documents
  set deleted_at = coalesce(deleted_at, now()), recalled_at = coalesce(recalled_at, now()), wrapped_key = '',
    name = case when remover = 'staff' then name else '—' end,
    sha256 = case when remover = 'staff' then sha256 else '' end
  where id = document;
  insert into file_removals values (document) on conflict do nothing;
  return true;
end
$$;

create function take_back_file(account bigint, document uuid) returns boolean
language sql security definer set search_path = public, pg_temp as $$
  select coalesce((
    select remove_incoming_file(document_id, 'sender')
    from incoming_files join bindings using (account_id, client_id)
    where document_id = document and account_id = account
  ), false);
$$;

-- One message with a file, or one album, in the bot. It has no client until its sender has said whose it is.
create table arrivals (
  id bigint generated always as identity primary key,
  account_id bigint not null references accounts,
  album text,
  client_id uuid references clients on delete cascade,
  is_asked boolean not null default false,
  created_at timestamptz not null default now(),
  unique (account_id, album)
);
create index arrivals_by_client on arrivals (client_id);

-- The key makes an update that Telegram delivers twice one file.
create table arrival_files (
  account_id bigint not null,
  message_id bigint not null,
  arrival_id bigint not null references arrivals on delete cascade,
  file_id text not null,
  name text not null,
  size_bytes bigint,
  caption text,
  -- Of a member of staff, the message in JSON, in case the file turns out to be for a client.
  staff_message text,
  -- Null while the file is yet to be fetched.
  outcome text,
  document_id uuid,
  due_at timestamptz not null,
  tries integer not null default 0,
  -- The notice that tells of it, and whether that has gone.
  receipt_id bigint,
  is_told boolean not null default false,
  primary key (account_id, message_id)
);
create index arrival_files_by_arrival on arrival_files (arrival_id);
create index arrival_files_waiting on arrival_files (due_at) where outcome is null;

create index notices_of_incoming on notices (client_id, settled_at) where kind = 'incoming';

grant insert (kind) on documents to talon_bot;
grant select, insert on incoming_files to talon_bot, talon_office;
grant update (is_announced, opened_at, done_at, scan) on incoming_files to talon_office;
grant select on incoming_files to talon_inbox;
grant select (code, folded_code) on clients to talon_inbox;
grant select (created_at) on bindings to talon_inbox;
grant execute on function remove_incoming_file to talon_office;
grant execute on function take_back_file to talon_bot, talon_inbox;
grant execute on function staff_to_tell to talon_office;
grant select, insert, update, delete on arrivals, arrival_files to talon_bot;
