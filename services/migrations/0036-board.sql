-- In order. Up to `spent`, a document is outstanding: see `stages.ts`.
create type stage as enum (
  'waiting', 'no-account', 'blocked', 'notified', 'issued', 'spent', 'sent', 'confirmed',
  'recalled', 'superseded', 'deleted'
);

-- The one definition of a document's stage: the furthest that the journal shows for any account.
-- Fetched media and the canary have no client, and so no stage.
create view document_stages as
  select
    d.id as document_id, d.client_id, d.batch_id, d.created_at,
    case
      when d.superseded_by is not null then 'superseded'
      when j.recalled_at is not null then 'recalled'
      when j.confirmed_at is not null then 'confirmed'
      when j.sent_at is not null then 'sent'
      -- Retention withdraws a document too, with no `recalled` event.
      when d.recalled_at is not null then 'deleted'
      when j.spent_at is not null then 'spent'
      when j.issued_at is not null then 'issued'
      when j.notified_at is not null then 'notified'
      else coalesce(reach.obstacle, 'waiting')
    end::stage as stage,
    coalesce(
      j.recalled_at, j.confirmed_at, j.sent_at, d.recalled_at, j.spent_at,
      j.issued_at, j.notified_at, d.created_at
    ) as stage_at,
    reach.obstacle,
    least(j.sent_at, j.confirmed_at) as collected_at,
    j.reminded_at,
    case when j.interrupted_at is not null and exists (
      select from links where document_id = d.id and state = 'exhausted' and revoked_at is null
    ) then j.interrupted_at end as exhausted_at
  from documents d,
    lateral (
      select
        min(at) filter (where type in ('notified', 'reminded')) as notified_at,
        max(at) filter (where type = 'reminded') as reminded_at,
        max(at) filter (where type in ('issued', 'reissued')) as issued_at,
        max(at) filter (where type = 'interrupted') as interrupted_at,
        min(at) filter (where type = 'spent') as spent_at,
        min(at) filter (where type = 'sent') as sent_at,
        min(at) filter (where type = 'confirmed') as confirmed_at,
        min(at) filter (where type = 'recalled') as recalled_at
      from events where document_id = d.id
    ) j,
    lateral (
      select case
        when count(*) = 0 then 'no-account'
        when bool_and(a.blocked_at is not null) then 'blocked'
      end::stage as obstacle
      from bindings b join accounts a on a.id = b.account_id
      where b.client_id = d.client_id
    ) reach
  where d.client_id is not null;

-- That view, stored so that it can be counted and filtered. `obstacle` is kept current only while
-- a document is outstanding. There is no foreign key, so that a refresh locks no other table's rows.
create table board as select * from document_stages;
alter table board
  add primary key (document_id),
  -- False for documents from before there were reminders.
  add column chased boolean not null default false,
  add column ran_out_at timestamptz,
  add column staff_told boolean not null default false;
alter table board alter column chased set default true;
create index board_by_time on board (created_at, document_id);
create index board_by_stage on board (stage, created_at, document_id);
create index board_by_client on board (client_id, created_at, document_id) include (stage);
create index board_by_batch on board (batch_id, created_at, document_id) include (stage)
  where batch_id is not null;
create index board_outstanding on board (created_at, document_id) where stage <= 'spent';
create index board_untold on board (created_at)
  where stage <= 'spent' and chased and not staff_told
    and (ran_out_at is not null or exhausted_at is not null);

-- The board's rows counted by the day, in UTC, on which they were added.
create table board_counts as
  select date_trunc('day', created_at, 'UTC') as day, stage, count(*) from board group by 1, 2;
alter table board_counts add primary key (day, stage);

create function count_on_board(ids uuid[], sign integer) returns void language sql as $$
  insert into board_counts
  select date_trunc('day', created_at, 'UTC'), stage, sign * count(*)
  from board where document_id = any (ids) group by 1, 2
  on conflict (day, stage) do update set count = board_counts.count + excluded.count;
$$;

-- What the board has yet to take in: a document, or all that a client has outstanding. Writers only
-- append here, with no index and no row lock, so the issuer's commit never waits for the board.
create table board_changes (document_id uuid, client_id uuid);

create function note_board_change() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  if tg_table_name = 'events' then
    insert into board_changes (document_id) values (new.document_id);
  elsif tg_table_name = 'documents' then
    insert into board_changes (document_id) values (coalesce(new.id, old.id));
  elsif tg_table_name = 'bindings' then
    insert into board_changes (client_id) values (coalesce(new.client_id, old.client_id));
  else
    insert into board_changes (client_id) select client_id from bindings where account_id = new.id;
  end if;
  return null;
end
$$;

create trigger board after insert on events for each row
  when (new.client_id is not null and new.type = any (
    '{notified,reminded,issued,reissued,interrupted,resumed,revoked,spent,sent,confirmed}'::text[]
  ))
  execute function note_board_change();
create trigger board after insert or delete or update of recalled_at, superseded_by on documents
  for each row execute function note_board_change();
create trigger board after insert or delete on bindings
  for each row execute function note_board_change();
create trigger board after update of blocked_at on accounts for each row
  when ((old.blocked_at is null) <> (new.blocked_at is null))
  execute function note_board_change();

-- Whoever writes to `board` holds this until commit.
create function lock_board() returns void language sql
  return pg_advisory_xact_lock(hashtext('talon board'));

-- Takes in up to `most` changes, and returns how many it took. Each statement has a later snapshot
-- than the one before, so the view shows at least the changes that were taken.
create function refresh_board(most integer) returns integer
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
    select unnest(ids) except select id from documents where id = any (ids) and client_id is not null
  ));
  insert into board select * from document_stages where document_id = any (ids)
  on conflict (document_id) do update
  set (batch_id, created_at, stage, stage_at, obstacle, collected_at, reminded_at, exhausted_at) = (
    excluded.batch_id, excluded.created_at, excluded.stage, excluded.stage_at, excluded.obstacle,
    excluded.collected_at, excluded.reminded_at, excluded.exhausted_at
  );
  perform count_on_board(ids, 1);
  return taken;
end
$$;

-- The office's days on which the reminders have been worked out.
create table reminder_days (day date primary key);

-- reminder: a document is still outstanding. stuck: tells a staff account of a call-list document.
alter table notices
  drop constraint notices_kind_check,
  add constraint notices_kind_check
    check (kind in ('document', 'link-used', 'reissue-limit', 'reminder', 'stuck'));

grant select on board, board_counts to talon_bot, talon_office;
grant execute on function refresh_board to talon_bot, talon_office;
grant execute on function lock_board to talon_bot;
grant update (ran_out_at, staff_told) on board to talon_bot;
grant select, insert on reminder_days to talon_bot;
