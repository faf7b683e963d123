-- Append-only: no service may update or delete. It names things by id and has no foreign keys, so
-- it outlives them. Its only personal details are `address` and `user_agent`, which the database's
-- owner can blank without touching the rest.
create table events (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  type text not null,
  client_id uuid,
  account_id bigint,
  document_id uuid,
  link_id bigint,
  attempt_id uuid,
  -- The first eight hex digits of the token's hash.
  token_prefix text,
  policy_hash text,
  -- Which API key or staff member acted, as `key:<id>` or `staff:<id>`.
  actor text,
  address inet,
  user_agent text,
  bytes bigint,
  reason text,
  details jsonb
);
create index events_by_document on events (document_id, id) where document_id is not null;
create index events_by_client on events (client_id, id) where client_id is not null;

grant insert on events to talon_issuer;
grant select, insert on events to talon_bot, talon_office;
