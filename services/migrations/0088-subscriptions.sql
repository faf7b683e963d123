-- Other programs' webhooks.
create table subscriptions (
  id uuid primary key,
  url text not null,
  -- The signing secret, wrapped like a document's key.
  wrapped_key bytea not null,
  -- Null is every type, later ones too.
  types text[],
  -- `key:<id>` or `staff:<id>`. The subscription gets what they may read.
  created_by text not null,
  created_at timestamptz not null default now(),
  -- Each wanted event up to this one has been queued.
  passed_id bigint not null,
  -- One process sends at a time.
  leased_until timestamptz not null default now(),
  -- Rounds in a row in which the endpoint accepted nothing. They earn it a rest.
  failed_rounds integer not null default 0,
  failing_since timestamptz,
  resting_until timestamptz not null default now(),
  attempts bigint not null default 0,
  disabled_reason text check (disabled_reason in ('gone', 'failing', 'restored'))
);

-- Ids alone: what is sent is read at each attempt, so an erasure has nothing to clear here.
create table subscription_queue (
  subscription_id uuid not null references subscriptions on delete cascade,
  event_id bigint not null,
  failures integer not null default 0,
  failed_at timestamptz,
  -- Null once it is given up.
  due_at timestamptz default now(),
  primary key (subscription_id, event_id)
);
create index subscription_queue_by_due on subscription_queue (subscription_id, due_at, event_id);

create table subscription_attempts (
  subscription_id uuid not null references subscriptions on delete cascade,
  number bigint not null,
  event_id bigint not null,
  at timestamptz not null,
  outcome text not null,
  status integer,
  duration_ms integer not null,
  primary key (subscription_id, number)
);

grant select, insert, update, delete on subscriptions to talon_office;
grant select, update on subscription_queue to talon_office;
grant select on subscription_attempts to talon_office;
grant select, update (passed_id, leased_until, failed_rounds, failing_since, resting_until, attempts, disabled_reason)
  on subscriptions to talon_bot;
grant select, insert, update, delete on subscription_queue, subscription_attempts to talon_bot;
-- An event names the key that caused it.
grant select (id, name) on api_keys to talon_bot;

alter table api_keys
  drop constraint api_keys_role_check,
  add constraint api_keys_role_check check (role in ('admin', 'sender', 'viewer', 'send-only'));

-- A send-only key reaches the sendings that it opened, and no others.
alter table sendings add column opened_by text;

alter table documents add column reference text;
create index documents_by_reference on documents (lower(reference collate "und-x-icu"))
  where reference is not null;
grant insert (reference), update (reference) on documents to talon_bot, talon_office;
