-- A request is a sending with a due date, and has items where a sending has documents. Each item
-- has a row of `board`, and its id stands in `document_id` there, in `notices` and in `events`. So
-- one piece of code reminds of both, and puts both on the board and the call list.
alter table sendings add column due_on date, add column round_id uuid,
  add constraint sendings_round check ((due_on is null) = (round_id is null));
create index requests_by_round on sendings (round_id) where round_id is not null;
create index requests_by_time on sendings (created_at desc, id desc) include (client_id) where due_on is not null;

create table request_items (
  id uuid primary key default gen_random_uuid(),
  sending_id uuid not null references sendings on delete cascade,
  place integer not null,
  name text not null,
  -- When it was asked for, or last returned. Only what came since then answers it.
  asked_at timestamptz not null default now(),
  -- Why staff returned it.
  reason text,
  -- When the client answered that there is nothing to send.
  nothing_at timestamptz,
  accepted_at timestamptz,
  cancelled_at timestamptz,
  unique (sending_id, place)
);

create table request_templates (
  id uuid primary key default gen_random_uuid(),
  name text not null,
  note text,
  items jsonb not null
);
create unique index request_templates_by_name on request_templates (lower(name collate "und-x-icu"));

alter table incoming_files
  add column item_id uuid references request_items on delete set null,
  add column filed_at timestamptz not null default now();
create index incoming_by_item on incoming_files (item_id) where item_id is not null;

alter table arrivals add column item_id uuid;
-- The item that an account has tapped in the bot, and that its next files answer.
create table awaited_items (
  account_id bigint primary key references accounts,
  item_id uuid not null references request_items on delete cascade,
  until timestamptz not null
);

alter type stage add value 'asked' before 'waiting';
alter type stage add value 'returned' before 'asked';
alter type stage add value 'answered' after 'paper';
alter type stage add value 'accepted' after 'answered';

-- The one definition of an item's state.
create view item_states as
  select i.*, s.client_id, answer.at as answered_at,
    case
      when cancelled_at is not null then 'cancelled'
      when accepted_at is not null then 'accepted'
      when answer.at is not null then 'answered'
      when reason is not null then 'returned'
      else 'asked'
    end as state
  from request_items i
  join sendings s on s.id = i.sending_id,
  lateral (
    select least(min(filed_at), i.nothing_at) as at from incoming_files
    where item_id = i.id and removed_by is null and filed_at >= i.asked_at
  ) answer;

-- Both are null for a document.
alter table board add column asked_at timestamptz, add column due_on date;
create index board_owed_items on board (due_on) where stage <= 'spent' and due_on is not null;

create view board_stages as
  select *, null::timestamptz as asked_at, null::date as due_on from document_stages
  union all
  select i.id, s.client_id, null, s.created_at, i.state::stage,
    coalesce(i.accepted_at, i.answered_at, i.asked_at), reach.obstacle,
    coalesce(i.answered_at, i.accepted_at), past.last_at, null, s.id, past.most, i.asked_at, s.due_on
  from item_states i
  join sendings s on s.id = i.sending_id,
  lateral (
    select max(last_at) as last_at, coalesce(max(count), 0)::integer as most
    from (
      select max(at) as last_at, count(*) from events
      where document_id = i.id and type = 'reminded' and at > i.asked_at group by account_id
    ) each_account
  ) past,
  lateral (
    select case
      when count(*) = 0 then 'no-account'
      when bool_and(a.blocked_at is not null) then 'blocked'
    end::stage as obstacle
    from bindings b join accounts a on a.id = b.account_id where b.client_id = s.client_id
  ) reach
  where i.cancelled_at is null;

create or replace function refresh_board(most integer) returns integer
language plpgsql security definer
set search_path = public, pg_temp set plan_cache_mode = force_custom_plan as $$
declare
  taken integer;
  ids uuid[];
  client_ids uuid[];
begin
  if not exists (select from board_changes) then return 0; end if;
  perform lock_board();
  with changes as (
    delete from board_changes where ctid = any (array(select ctid from board_changes limit most))
    returning *
  )
  select count(*),
    array_agg(distinct document_id) filter (where document_id is not null),
    array_agg(distinct client_id) filter (where client_id is not null)
  into taken, ids, client_ids from changes;

  if client_ids is not null then
    -- Queued rather than done here, so that no call has more than `most` documents to work out.
    insert into board_changes (document_id)
    select document_id from board where client_id = any (client_ids) and stage <= 'spent';
  end if;
  perform count_on_board(ids, -1);
  delete from board
  where document_id = any (array(
    select unnest(ids)
    except select id from documents where id = any (ids) and client_id is not null
    except select id from request_items where id = any (ids) and cancelled_at is null
  ));
  insert into board (
    document_id, client_id, batch_id, created_at, stage, stage_at, obstacle, collected_at,
    reminded_at, exhausted_at, sending_id, reminders, asked_at, due_on
  )
  select * from board_stages where document_id = any (ids)
  on conflict (document_id) do update
  set (
    batch_id, created_at, stage, stage_at, obstacle, collected_at, reminded_at, exhausted_at,
    sending_id, reminders, asked_at, staff_told, ran_out_at
  ) = (
    excluded.batch_id, excluded.created_at, excluded.stage, excluded.stage_at, excluded.obstacle,
    excluded.collected_at, excluded.reminded_at, excluded.exhausted_at, excluded.sending_id,
    excluded.reminders, excluded.asked_at,
    -- A returned item is chased afresh.
    board.staff_told and board.asked_at is not distinct from excluded.asked_at,
    case when board.asked_at is not distinct from excluded.asked_at then board.ran_out_at end
  );
  perform count_on_board(ids, 1);
  return taken;
end
$$;

-- Its argument names the column that holds an item's id.
create function note_item_change() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into board_changes (document_id)
  select distinct item::uuid
  from (values (to_jsonb(old) ->> tg_argv[0]), (to_jsonb(new) ->> tg_argv[0])) changed (item)
  where item is not null;
  return null;
end
$$;
create trigger board after insert or update or delete on request_items
  for each row execute function note_item_change('id');
create trigger board after insert or update of item_id, filed_at, removed_by on incoming_files
  for each row execute function note_item_change('item_id');

alter table notices
  drop constraint notices_kind_check,
  add constraint notices_kind_check check (kind in (
    'document', 'link-used', 'link-changed', 'recall', 'reissue-limit', 'reminder', 'stuck', 'binding',
    'invitation', 'sign-in', 'request', 'request-reminder', 'receipt', 'incoming'
  ));

grant select on board_stages to talon_office;
grant select on item_states to talon_office, talon_bot, talon_inbox;
grant select, insert, update on request_items to talon_office;
grant select, update (nothing_at) on request_items to talon_bot, talon_inbox;
grant update (item_id, filed_at) on incoming_files to talon_bot, talon_office;
grant select, insert, update, delete on request_templates to talon_office;
grant select, insert, update, delete on awaited_items to talon_bot;
