-- A row is written in the commit that makes the thing, so neither exists without the other.
create table idempotency_keys (
  -- Of the caller and the key that it chose.
  key_hash bytea primary key,
  -- Set before the commit. A hash of the operation, its input and its file.
  request_hash bytea,
  -- Null for an answer that held a secret, or that told of a client who has been erased.
  answer json,
  expires_at timestamptz not null
);
create index idempotency_keys_by_expiry on idempotency_keys (expires_at);

grant select, insert, update, delete on idempotency_keys to talon_office;
