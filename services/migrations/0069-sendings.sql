-- What one client gets at one time. Clients read the title and the note, and never a batch's name.
create table sendings (
  id uuid primary key default gen_random_uuid(),
  client_id uuid not null references clients on delete cascade,
  batch_id uuid references batches,
  title text,
  note text,
  search_title text generated always as (search_form(title)) stored,
  created_at timestamptz not null default now(),
  -- Set while its sender has more to upload. If this time passes, the sender is taken to be gone.
  open_until timestamptz,
  -- Set on one that no sender made: see `place_in_sending`.
  gathers_until timestamptz,
  unique (id, client_id),
  unique (batch_id, client_id)
);

-- Documents whose notices wait for an open sending. It is their own, or for a correction or a
-- signature that joined an older one, the sending that it was uploaded with.
create table unannounced (
  document_id uuid primary key references documents on delete cascade,
  sending_id uuid not null references sendings on delete cascade
);
create index unannounced_by_sending on unannounced (sending_id);

-- The titles and notes of a batch's sendings, until its release makes those.
create table batch_words (
  batch_id uuid not null references batches,
  client_id uuid not null references clients on delete cascade,
  title text,
  note text,
  primary key (batch_id, client_id)
);

alter table documents add column sending_id uuid;
drop index documents_in_inbox;

-- Stored documents: a sending for each client of a batch, and for each run of other documents with
-- no gap of over a minute. Each takes the id of its first document.
with
  marked as (
    select id, client_id, batch_id, created_at,
      batch_id is null and created_at - lag(created_at) over earlier > interval '1 minute' as is_first
    from documents where kind = 'outgoing'
    window earlier as (partition by client_id, batch_id order by created_at, id)
  ),
  numbered as (
    select *, count(*) filter (where is_first) over earlier as run
    from marked
    window earlier as (partition by client_id, batch_id order by created_at, id)
  ),
  placed as (
    select *, first_value(id) over (partition by client_id, batch_id, run order by created_at, id) as sending_id
    from numbered
  ),
  made as (
    insert into sendings (id, client_id, batch_id, created_at)
    select id, client_id, batch_id, created_at from placed where id = sending_id
  )
update documents d set sending_id = placed.sending_id from placed where d.id = placed.id;

alter table documents
  add foreign key (sending_id, client_id) references sendings (id, client_id),
  add constraint documents_sending check ((kind = 'outgoing') = (sending_id is not null));

create index documents_by_sending on documents (sending_id, created_at, id) where sending_id is not null;
create index documents_in_inbox on documents (client_id, created_at desc, id desc)
  include (search_name, chosen_ids, sending_id)
  where recalled_at is null and (kind = 'outgoing' or client_id is null);
create index sendings_by_client on sendings (client_id, created_at desc, id desc);
create index sendings_by_time on sendings (created_at desc, id desc);

-- Gives a sending to a document whose sender named none. Documents that are posted one after another
-- share a notice, and so they share a sending, until an account is told of it or asks for a link.
-- Where no notice is owed, as for a client with no account yet, a gap of a minute ends the sending.
-- So does a title or a note: it was written for the accounts that the sending has so far.
create function place_in_sending() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  if new.batch_id is not null then
    select id into new.sending_id from sendings
    where batch_id = new.batch_id and client_id = new.client_id;
  else
    select s.id into new.sending_id
    from (
      select id, gathers_until, title, note from sendings where client_id = new.client_id
      order by created_at desc, id desc limit 1
    ) s,
    lateral (select id from documents where sending_id = s.id order by created_at, id limit 1) first
    where s.gathers_until is not null and num_nonnulls(s.title, s.note) = 0
      and not exists (select from events where document_id = first.id and account_id is not null)
      and coalesce(
        (
          -- A lease moves `due_at`.
          select bool_and(n.due_at = n.created_at)
          from bindings b join notices n using (account_id)
          where b.client_id = new.client_id and n.settled_at is null and n.document_id = first.id
        ),
        new.created_at between s.gathers_until - interval '2 minutes' and s.gathers_until
      );
    update sendings set gathers_until = new.created_at + interval '1 minute' where id = new.sending_id;
  end if;
  if new.sending_id is null then
    insert into sendings (client_id, batch_id, created_at, gathers_until)
    values (
      new.client_id, new.batch_id, new.created_at,
      case when new.batch_id is null then new.created_at + interval '1 minute' end
    )
    returning id into new.sending_id;
  end if;
  return new;
end
$$;
create trigger place_in_sending before insert on documents for each row
  when (new.kind = 'outgoing' and new.client_id is not null and new.sending_id is null)
  execute function place_in_sending();

-- A draft may have several files, as from an album. `sent` on the draft means all of them.
create table draft_files (
  draft_id bigint not null references drafts on delete cascade,
  -- The member's own message, so that an update delivered twice adds one file.
  message_id bigint not null,
  album text,
  file_id text not null,
  name text not null,
  media_type text not null,
  size_bytes bigint,
  sent boolean not null default false,
  primary key (draft_id, message_id)
);
insert into draft_files (draft_id, message_id, file_id, name, media_type, size_bytes, sent)
select id, message_id, file_id, name, media_type, size_bytes, sent from drafts;
alter table drafts
  drop column message_id, drop column file_id, drop column name, drop column media_type,
  drop column size_bytes,
  add column caption text,
  add column sending_id uuid references sendings on delete set null;

grant select, insert, update (sent) on draft_files to talon_bot;
grant select, insert, update (title, note, open_until) on sendings to talon_office, talon_bot;
grant select, insert, update, delete on unannounced to talon_office, talon_bot;
grant insert (sending_id), update (sending_id) on documents to talon_office, talon_bot;
grant select, insert, delete on batch_words to talon_office;
