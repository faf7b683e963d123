create table media_settings (
  account_id bigint primary key references accounts,
  quality integer not null,
  keep text not null check (keep in ('video', 'audio')),
  captions boolean not null
);

-- One thing being fetched, for all who want it. The row goes when nobody waits for it any more.
create table media_fetches (
  id bigint generated always as identity primary key,
  -- See `wanted.ts`.
  wanted jsonb not null,
  key text not null generated always as (wanted ->> 'key') stored,
  queue text not null generated always as (wanted ->> 'queue') stored,
  created_at timestamptz not null default now(),
  -- The job's id and its folder in the spool. Each try has its own, because the worker of a job
  -- that Redis lost may still be writing.
  job_id uuid not null default gen_random_uuid(),
  -- Whether Redis has taken this job. Only then does its absence mean that it was lost.
  queued boolean not null default false,
  tries integer not null default 1,
  -- Null while it waits for a worker.
  progress jsonb,
  result jsonb
);
create unique index media_fetches_joinable on media_fetches (key)
  where result is null or result ->> 'kind' = 'done';

create table media_requests (
  id bigint generated always as identity primary key,
  account_id bigint not null references accounts,
  -- The user's own message, so that an update delivered twice makes one request.
  message_id bigint not null,
  -- Null once the request is closed. The row then only recognises its update.
  wanted jsonb,
  captions boolean not null,
  fetch_id bigint references media_fetches,
  cancelled boolean not null default false,
  created_at timestamptz not null default now(),
  -- A bot that works on the request keeps this ahead. A failure sets it to the next try.
  held_until timestamptz not null,
  failures integer not null default 0,
  status_message_id bigint,
  shown text,
  shown_at timestamptz,
  unique (account_id, message_id)
);
create index media_requests_open on media_requests (id) where wanted is not null;
create index media_requests_by_fetch on media_requests (fetch_id) where fetch_id is not null;

create table media_cache (
  key text primary key,
  kind text not null check (kind in ('video', 'audio', 'document')),
  file_id text not null,
  caption text not null,
  created_at timestamptz not null default now(),
  used_at timestamptz not null default now()
);
create index media_cache_by_use on media_cache (used_at);

-- Results too big for Telegram. A row comes before its file and goes after it, so none is stranded.
create table media_files (
  document_id uuid primary key default gen_random_uuid(),
  request_id bigint not null unique,
  size_bytes bigint not null,
  expires_at timestamptz not null
);

-- `security definer`: the bot may do these two things to fetched media, and to no other document.

create function store_media_document(
  id uuid, account bigint, name text, search_name text, media_type text,
  size_bytes bigint, sha256 bytea, wrapped_key bytea
) returns void
language sql security definer set search_path = public, pg_temp as $$
  insert into documents (id, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
  values ($1, $2, $3, $4, $5, $6, $7, $8);
$$;

create function remove_media_document(document uuid) returns void
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  -- The locks keep a new link, and then a new attempt, from coming between the deletions.
  perform from documents
  where id = document and client_id is null and id <> canary_document() for update;
  if not found then return; end if;
  perform from links where document_id = document for update;
  delete from attempts where link_id in (select id from links where document_id = document);
  delete from links where document_id = document;
  delete from confirmations where document_id = document;
  delete from documents where id = document;
end
$$;

grant select, insert, update, delete
  on media_settings, media_fetches, media_requests, media_cache, media_files to talon_bot;
grant execute on function store_media_document, remove_media_document to talon_bot;
