-- Staff's statement that a document was handed over on paper. It is not outstanding.
alter type stage add value 'paper' after 'spent';

-- The one definition of a document's stage: the furthest that the journal shows for any account.
create or replace view document_stages as
  select
    d.id as document_id, d.client_id, d.batch_id, d.created_at,
    case
      when d.superseded_by is not null then 'superseded'
      when j.recalled_at is not null then 'recalled'
      when j.confirmed_at is not null then 'confirmed'
      when j.sent_at is not null then 'sent'
      when j.is_on_paper then 'paper'
      -- Retention withdraws a document too, with no `recalled` event.
      when d.recalled_at is not null then 'deleted'
      when j.spent_at is not null then 'spent'
      when j.issued_at is not null then 'issued'
      when j.notified_at is not null then 'notified'
      -- As text, since the transaction that adds a value to a type may not use it.
      else coalesce(reach.obstacle::text, 'waiting')
    end::stage as stage,
    coalesce(
      j.recalled_at, j.confirmed_at, j.sent_at, case when j.is_on_paper then j.paper_at end,
      d.recalled_at, j.spent_at, j.issued_at, j.notified_at, d.created_at
    ) as stage_at,
    reach.obstacle,
    least(j.sent_at, j.confirmed_at) as collected_at,
    j.reminded_at,
    case when j.interrupted_at is not null and exists (
      select from link_documents part
      where document_id = d.id and is_live
        and (select state from links where id = part.link_id) = 'exhausted'
    ) then j.interrupted_at end as exhausted_at,
    d.sending_id,
    case when j.reminded_at is null then 0 else (
      select count(*)::integer from events
      where document_id = d.id and type = 'reminded' and is_chosen(account_id, d.chosen_ids)
      group by account_id order by 1 desc limit 1
    ) end as reminders
  from documents d,
    lateral (
      select
        min(at) filter (where type in ('notified', 'reminded')) as notified_at,
        max(at) filter (where type = 'reminded') as reminded_at,
        max(at) filter (where type in ('issued', 'reissued')) as issued_at,
        max(at) filter (where type = 'interrupted') as interrupted_at,
        min(at) filter (where type = 'spent') as spent_at,
        min(at) filter (where shows_sent(type, reason)) as sent_at,
        min(at) filter (where type = 'confirmed') as confirmed_at,
        max(at) filter (where type = 'paper-marked') as paper_at,
        max(id) filter (where type = 'paper-marked')
          > coalesce(max(id) filter (where type = 'paper-unmarked'), 0) as is_on_paper,
        min(at) filter (where type = 'recalled') as recalled_at
      -- What an account did before it was left out does not deliver the document to the chosen.
      from events
      where document_id = d.id and (account_id is null or is_chosen(account_id, d.chosen_ids))
    ) j,
    lateral (
      select case
        when count(*) = 0 then 'no-account'
        when bool_and(a.blocked_at is not null) then 'blocked'
      end::stage as obstacle
      from bindings b join accounts a on a.id = b.account_id
      where b.client_id = d.client_id and is_chosen(a.id, d.chosen_ids)
    ) reach
  where d.kind = 'outgoing';

alter table board add column sending_id uuid, add column reminders integer not null default 0;
update board b set sending_id = d.sending_id from documents d where d.id = b.document_id;
update board b set reminders = (select reminders from document_stages where document_id = b.document_id)
where reminded_at is not null and sending_id is not null;
create index board_by_sending on board (sending_id);
-- With the client in the index, a limited member's search for a quiet client need not visit the table.
drop index sendings_by_time;
create index sendings_by_time on sendings (created_at desc, id desc) include (client_id);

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
    select unnest(ids) except select id from documents where id = any (ids) and client_id is not null
  ));
  insert into board (
    document_id, client_id, batch_id, created_at, stage, stage_at, obstacle, collected_at,
    reminded_at, exhausted_at, sending_id, reminders
  )
  select * from document_stages where document_id = any (ids)
  on conflict (document_id) do update
  set (
    batch_id, created_at, stage, stage_at, obstacle, collected_at, reminded_at, exhausted_at,
    sending_id, reminders
  ) = (
    excluded.batch_id, excluded.created_at, excluded.stage, excluded.stage_at, excluded.obstacle,
    excluded.collected_at, excluded.reminded_at, excluded.exhausted_at, excluded.sending_id,
    excluded.reminders
  );
  perform count_on_board(ids, 1);
  return taken;
end
$$;

create or replace function note_board_events() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into board_changes (document_id)
  select document_id from added
  where client_id is not null and type = any (
    '{notified,reminded,issued,reissued,interrupted,resumed,revoked,spent,sent,confirmed}'::text[]
      || '{paper-marked,paper-unmarked}'::text[]
  );
  return null;
end
$$;

create or replace trigger board
  after insert or delete or update of recalled_at, superseded_by, chosen_ids, sending_id on documents
  for each row execute function note_board_change();

-- Free text about a person, so it is here, where erasure reaches it, and not in the journal.
create table call_notes (
  id bigint generated always as identity primary key,
  client_id uuid not null references clients on delete cascade,
  note text not null,
  created_by text not null,
  created_at timestamptz not null default now()
);
create index call_notes_by_client on call_notes (client_id, id);

-- A client's latest put-off. The row outlasts it: see `isWorthChasing`.
create table put_offs (
  client_id uuid primary key references clients on delete cascade,
  until date not null,
  began_at timestamptz not null default now(),
  -- The start of `until` in the office's zone, or when the put-off was undone.
  ends_at timestamptz not null
);

-- A reminder that staff asked for goes outside working hours too.
alter table notices add column is_asked boolean not null default false;
alter table sendings add column reminder_asked_at timestamptz;

grant select on document_stages to talon_office;
grant select, insert on call_notes to talon_office;
grant select, insert, update on put_offs to talon_office;
grant select on put_offs to talon_bot;
grant update (is_asked) on notices to talon_office;
grant update (reminder_asked_at) on sendings to talon_office;
