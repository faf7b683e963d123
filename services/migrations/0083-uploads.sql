-- Staff's resumable uploads. The bytes are in a file, as whole encrypted chunks.
create table uploads (
  id uuid primary key,
  -- Only they may go on with it: `key:<id>` or `staff:<id>` here, and an account's id below.
  owner text not null,
  client_id uuid references clients on delete cascade,
  -- As the sender gave it.
  metadata jsonb not null,
  size_bytes bigint not null,
  -- A file has one key for life, so an upload that needs a new key is copied to the next file.
  file_id uuid not null,
  next_file_id uuid,
  -- What is on stable storage: in the file, and in `tail`.
  received_bytes bigint not null default 0,
  -- The bytes after the last whole chunk, encrypted.
  tail bytea,
  wrapped_key bytea not null,
  -- From then on the file never changes.
  is_whole boolean not null default false,
  -- Of a whole upload of staff.
  sha256 bytea,
  crc32 bigint,
  -- What it has become.
  document_id uuid,
  touched_at timestamptz not null default now()
);
create index uploads_by_owner on uploads (owner);

-- Those of the web inbox. A table of their own, since that service must not touch staff's.
create table client_uploads (like uploads including all, foreign key (client_id) references clients on delete cascade);

grant select, insert, update, delete on uploads, client_uploads to talon_office;
grant select, insert, update, delete on client_uploads to talon_inbox;

-- What counts against a client's limits. A function, so that the bot need not read others' uploads.
create function incoming_usage(client uuid, out day_files bigint, out day_bytes bigint, out kept_bytes bigint)
language sql stable security definer set search_path = public, pg_temp as $$
  select count(*) filter (where is_recent), coalesce(sum(size_bytes) filter (where is_recent), 0),
    coalesce(sum(size_bytes) filter (where is_kept), 0)
  from (
    select d.size_bytes, f.received_at > now() - interval '24 hours', d.deleted_at is null
    from incoming_files f join documents d on d.id = f.document_id where f.client_id = client
    union all
    select size_bytes, true, true from client_uploads where client_id = client and document_id is null
  ) counted (size_bytes, is_recent, is_kept);
$$;
grant execute on function incoming_usage to talon_bot, talon_inbox;
