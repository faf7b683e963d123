-- The services of the last release still run. Taking these locks at once, before any long step,
-- makes one of their transactions the loser of a deadlock, and not the migration.
lock table documents, accounts, bindings, clients, staff, api_keys, invitations, sessions,
  sign_in_links, batches, batch_files, notices, board in access exclusive mode;

-- What each kind means is in `domain/access/document-kinds.ts`.
alter table documents add column kind text not null default 'outgoing';
update documents set kind = case when id = canary_document() then 'canary' else 'media' end
where client_id is null;
alter table documents
  add constraint documents_kind check (kind in ('outgoing', 'media', 'canary')),
  add constraint documents_owner check ((kind = 'outgoing') = (client_id is not null));

drop index documents_by_time, documents_kept;
-- A search that finds little reads every name, and need not visit the table for it.
create index documents_by_time on documents (created_at desc, id desc)
  include (search_name, client_id, kind);
create index documents_kept on documents (created_at) where deleted_at is null;

create or replace function store_canary(size_bytes bigint, sha256 bytea, wrapped_key bytea)
returns void language sql security definer set search_path = public, pg_temp as $$
  insert into accounts (id) overriding system value values (0) on conflict do nothing;
  insert into documents (
    id, kind, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key
  )
  values (canary_document(), 'canary', 0, 'canary.bin', '', 'application/octet-stream', $1, $2, $3)
  on conflict (id) do update set size_bytes = $1, sha256 = $2, wrapped_key = $3, recalled_at = null;
$$;

create or replace function store_media_document(
  id uuid, account bigint, name text, search_name text, media_type text,
  size_bytes bigint, sha256 bytea, wrapped_key bytea
) returns void
language sql security definer set search_path = public, pg_temp as $$
  insert into documents (
    id, kind, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key
  )
  values ($1, 'media', $2, $3, $4, $5, $6, $7, $8);
$$;

create or replace function remove_media_document(document uuid) returns void
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  -- The locks keep a new link, and then a new attempt, from coming between the deletions.
  perform from documents where id = document and kind = 'media' for update;
  if not found then return; end if;
  perform from links where document_id = document for update;
  delete from attempts where link_id in (select id from links where document_id = document);
  delete from links where document_id = document;
  delete from confirmations where document_id = document;
  delete from documents where id = document;
end
$$;
