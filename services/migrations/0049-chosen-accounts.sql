-- The client's accounts that a document is for. Null is all of them, later ones too.
alter table documents add column chosen_ids bigint[];
alter table batch_files add column chosen_ids bigint[];

create function is_chosen(account bigint, chosen_ids bigint[]) returns boolean
language sql immutable parallel safe
  return chosen_ids is null or account = any (chosen_ids);

-- Whether an account may have a document that belongs to it or to a client of its own. The planner
-- inlines this, so the inbox can ask it of each entry of an index.
create function is_open_to(account bigint, document documents) returns boolean
language sql immutable parallel safe
  return document.recalled_at is null
    and (document.kind = 'outgoing' or document.client_id is null)
    and is_chosen(account, document.chosen_ids);
grant execute on function is_open_to to talon_office, talon_bot;

create or replace view rights as
  select b.account_id, d.id as document_id
  from documents d join bindings b using (client_id) where is_open_to(b.account_id, d)
  union all
  select account_id, id from documents d where account_id is not null and is_open_to(account_id, d);

drop index documents_in_inbox;
-- A search reads every name of a client. With the names in the index, it need not visit the table.
-- What the index's condition shares with `is_open_to`, a search need not test for each name.
create index documents_in_inbox on documents (client_id, created_at desc, id desc)
  include (search_name, chosen_ids)
  where recalled_at is null and (kind = 'outgoing' or client_id is null);

-- Whether an event shows that a file was handed over. A `sent` presumed from silence does not.
create function shows_sent(type text, reason text) returns boolean
language sql immutable parallel safe
  return type = 'sent' and reason is distinct from 'gap-not-asked-for';
grant execute on function shows_sent to talon_office, talon_bot;

-- The one definition of a document's stage: the furthest that the journal shows for any account.
create or replace view document_stages as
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
        min(at) filter (where shows_sent(type, reason)) as sent_at,
        min(at) filter (where type = 'confirmed') as confirmed_at,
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

create or replace trigger board
  after insert or delete or update of recalled_at, superseded_by, chosen_ids on documents
  for each row execute function note_board_change();

grant execute on function is_chosen to talon_bot, talon_office;
grant insert (chosen_ids) on documents to talon_bot;
grant update (chosen_ids) on documents to talon_office;
