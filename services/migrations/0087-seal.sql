-- The journal's seal. Only the keeper writes it: see docs/proofs.md.

create table journal_keys (
  key bytea primary key,
  added_at timestamptz not null,
  retired_at timestamptz
);

-- Each adds the events after the checkpoint before it, up to `last_event_id`, to the tree.
create table checkpoints (
  last_event_id bigint primary key,
  size bigint not null unique,
  branch bigint not null,
  sealed_at timestamptz not null,
  root bytea not null,
  key bytea not null,
  signature bytea not null
);

-- Up to 256 hashes in a row: at level 0 of leaves, and above that of the whole tiles a level below.
create table journal_tiles (
  level integer not null,
  number bigint not null,
  hashes bytea not null,
  primary key (level, number)
);
alter table journal_tiles alter column hashes set storage external;

-- What stands in a leaf for personal details. An erasure clears the salt and the opening.
create table commitments (
  event_id bigint primary key,
  origin bytea,
  origin_salt uuid,
  subject bytea,
  subject_opening text
);

create table journal_runs (
  id bigint generated always as identity primary key,
  kind text not null check (kind in ('check', 'witness')),
  asked_by text,
  created_at timestamptz not null default now(),
  ended_at timestamptz,
  size bigint,
  is_told boolean not null default false,
  -- The time-stamp authority's whole reply.
  stamp bytea,
  failure text
);
create unique index journal_runs_open on journal_runs (kind) where ended_at is null;

create view committed_events as
select e.*, c.origin, c.origin_salt, c.subject, c.subject_opening
from events e left join commitments c on c.event_id = e.id;

-- What an account may see of a sending: the office's events and its own, and only its own origins.
-- A document that is recalled or deleted stays in only if the account has fetched or confirmed it:
-- it may have been recalled for being another client's.
create function own_sending_events(account bigint, sending uuid) returns setof committed_events
language sql stable security definer set search_path = public, pg_temp as $$
  with own as (
    select d.id, d.client_id
    from documents d join bindings b on b.client_id = d.client_id and b.account_id = account
    where d.sending_id = sending and is_chosen(account, d.chosen_ids) and (
      is_open_to(account, d) or exists (
        select from events
        where document_id = d.id and account_id = account and type in ('claimed', 'sent', 'confirmed')
      )
    )
  )
  select
    e.id, e.at, e.type, e.client_id, e.account_id, e.document_id, e.link_id, e.attempt_id,
    e.token_prefix, e.policy_hash, e.actor,
    case when is_own then e.address end, case when is_own then e.user_agent end,
    e.bytes, e.reason, e.details,
    e.origin, case when is_own then e.origin_salt end, e.subject, e.subject_opening
  from committed_events e, lateral (select e.account_id = account and e.actor is null as is_own) whose
  where e.id = any(array(
    select id from events
    where document_id = any(array(select id from own)) and (account_id is null or account_id = account)
    union all
    select id from events
    where client_id = (select client_id from own limit 1) and account_id = account
      and type in ('bound', 'unbound')
  ))
$$;

grant select on checkpoints, journal_tiles to talon_office, talon_inbox;
grant select on journal_keys, committed_events to talon_office;
grant select, insert (kind, asked_by) on journal_runs to talon_office;
grant select (kind, size, is_told, stamp) on journal_runs to talon_inbox;
grant execute on function own_sending_events to talon_inbox;
