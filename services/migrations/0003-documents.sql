create table documents (
  id uuid primary key,
  client_id uuid references clients,
  account_id bigint references accounts,
  name text not null,
  -- The name as searches compare it: see `searchForm`.
  search_name text not null,
  media_type text not null,
  size_bytes bigint not null check (size_bytes > 0),
  sha256 bytea not null,
  -- The document's own key, wrapped by the appliance's key, which is never in the database.
  wrapped_key bytea not null,
  created_at timestamptz not null default now(),
  recalled_at timestamptz,
  check (num_nonnulls(client_id, account_id) = 1)
);
create index documents_by_client on documents (client_id, created_at desc, id desc);
-- A search that finds little reads every name, and need not visit the table for it.
create index documents_by_time on documents (created_at desc, id desc) include (search_name, client_id);
create index documents_by_account on documents (account_id) where account_id is not null;

grant select on documents to talon_issuer, talon_bot;
grant select, insert, update (recalled_at) on documents to talon_office;
