do $$
begin
  if not exists (select from pg_roles where rolname = 'talon_inbox') then
    create role talon_inbox;
  end if;
  execute format('grant connect on database %I to talon_inbox', current_database());
end
$$;

-- Such a link has no chat message, and its pages lead back to the web inbox.
alter table links add column in_web_inbox boolean not null default false;

create table inbox_sessions (
  secret_hash bytea primary key,
  account_id bigint not null references accounts on delete cascade,
  idle_until timestamptz not null,
  expires_at timestamptz not null
);
create index inbox_sessions_by_account on inbox_sessions (account_id);

create table inbox_sign_in_links (
  secret_hash bytea primary key,
  account_id bigint not null references accounts on delete cascade,
  expires_at timestamptz not null
);
create index inbox_sign_in_links_by_account on inbox_sign_in_links (account_id);

-- Each pass is an account of its own, bound to its client for as long as the pass works.
-- services/domain/passes/pass-secrets.ts says how the two hashes are made.
create table passes (
  id uuid primary key default gen_random_uuid(),
  account_id bigint not null unique references accounts,
  client_id uuid not null references clients on delete cascade,
  number_hash bytea not null unique,
  pin_hash bytea not null,
  tries_left integer not null check (tries_left >= 0),
  created_by text not null,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null,
  opened_at timestamptz,
  -- When its binding ended. For one that is locked or has expired, the office sees to that.
  unbound_at timestamptz
);
create index passes_by_client on passes (client_id, created_at desc, id desc);
create index passes_bound on passes (expires_at) where unbound_at is null;

create function pass_state(tries_left integer, expires_at timestamptz, unbound_at timestamptz)
returns text language sql stable
return case
  when tries_left = 0 then 'locked'
  when unbound_at < expires_at then 'cancelled'
  when unbound_at is not null or expires_at <= now() then 'expired'
  else 'live'
end;

create view live_inbox_sessions as
select s.secret_hash, s.account_id, own.client_names
from inbox_sessions s, lateral (
  select array_agg(c.name order by c.name) as client_names
  from bindings b join clients c on c.id = b.client_id
  where b.account_id = s.account_id
) own
where least(s.idle_until, s.expires_at) > now() and own.client_names is not null and not exists (
  select from passes p
  where p.account_id = s.account_id and pass_state(p.tries_left, p.expires_at, p.unbound_at) <> 'live'
);

-- The office may bind no account but that of a pass that it makes.
create function bind_pass() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into bindings (account_id, client_id)
  select id, new.client_id from accounts where id = new.account_id and channel = 'pass';
  return null;
end
$$;
create trigger bind_pass after insert on passes for each row execute function bind_pass();

-- However a binding ends, nothing that it had opened outlives it, or returns with a later binding.
create function close_inbox() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  -- First, to wait for a sign-in that is under way, whose session must go too.
  update passes set unbound_at = now() where account_id = old.account_id and unbound_at is null;
  delete from inbox_sign_in_links where account_id = old.account_id;
  delete from inbox_sessions where account_id = old.account_id;
  return null;
end
$$;
create trigger close_inbox after delete on bindings for each row execute function close_inbox();

-- A pass has no channel to carry a notice. Staff must still learn that its holder has a recalled file.
create function skip_pass_notice() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  if not exists (select from passes where account_id = new.account_id) then return new; end if;
  if new.kind = 'recall' then
    insert into events (at, type, reason, account_id, document_id, client_id)
    select clock_timestamp(), 'recall-untold', 'pass', new.account_id, id, client_id
    from documents where id = new.document_id;
  end if;
  return null;
end
$$;
-- Not for the edit of a link's message, which every download owes and no pass can.
create trigger skip_pass_notice before insert on notices
  for each row when (new.link_id is null) execute function skip_pass_notice();

-- The web inbox tells staff of a client who has reached the reissue limit, and may not read staff.
alter function staff_to_tell security definer set search_path = public, pg_temp;

grant select, insert, delete on inbox_sessions, inbox_sign_in_links to talon_inbox;
grant update (idle_until) on inbox_sessions to talon_inbox;
grant select on live_inbox_sessions to talon_inbox;
grant insert, select (expires_at) on inbox_sign_in_links to talon_bot;

grant select (id, account_id, client_id, number_hash, pin_hash, tries_left, expires_at, unbound_at),
  update (tries_left, opened_at) on passes to talon_inbox;
grant select, insert on passes to talon_office;
grant insert (channel, name) on accounts to talon_office;
grant execute on function pass_state to talon_inbox, talon_office;

-- What it takes to list an account's documents, make their links and record a confirmation.
grant select (id, language), update (chosen_language) on accounts to talon_inbox;
grant select (id, name) on clients to talon_inbox;
grant select (account_id, client_id) on bindings to talon_inbox;
grant select on documents, sendings, rights to talon_inbox;
grant select, insert on links, link_documents, link_policies, confirmations to talon_inbox;
grant update (revoked_at, revoked_reason, version) on links to talon_inbox;
grant select (since) on pause to talon_inbox;
grant insert, select (at, type, account_id, document_id, reason) on events to talon_inbox;
grant insert (kind, account_id, document_id, about_account_id) on notices to talon_inbox;
grant execute on function
  hold_right, hold_sending, is_chosen, is_open_to, link_prospect, bundle_prospect, search_form,
  staff_to_tell to talon_inbox;
