-- One row. The bot sets the webhook only while it is `wanted`: at first, and after a request.
create table webhook (
  only_row boolean primary key default true check (only_row),
  wanted boolean not null default true,
  -- The failed tries since it was last wanted, and what the latest ran into.
  failures integer not null default 0,
  failure text,
  next_try_at timestamptz not null default now(),
  -- What Telegram last accepted.
  set_at timestamptz,
  url text,
  allowed_updates text[],
  has_certificate boolean,
  -- Of all that went into the call, secrets included: it shows that the settings have moved on.
  settings_hash text,
  check (num_nulls(set_at, url, allowed_updates, has_certificate, settings_hash) in (0, 5))
);
insert into webhook default values;

grant select, update on webhook to talon_bot;
grant select, update (wanted, failures, failure, next_try_at) on webhook to talon_office;
