-- A ZIP header needs the CRC-32 before the file. Where it is null, an issuer works it out once.
alter table documents add column crc32 bigint;
alter table batch_files add column crc32 bigint;
grant insert (crc32) on documents to talon_bot;
grant update (crc32) on documents to talon_issuer;

-- A link with a sending is a link to a bundle: one ZIP of that sending's documents. Its
-- `document_id` is the last of them, and its `counted`, `previous_id` and `next_link_at` sum up
-- those of its rows in `link_documents`.
alter table links
  add column sending_id uuid references sendings,
  add column bundle_name text,
  add column bundle_bytes bigint,
  add constraint links_bundle check (num_nulls(sending_id, bundle_name, bundle_bytes) in (0, 3));
create index links_by_sending on links (sending_id) where sending_id is not null;

-- Each document of each link. "One live link" and the reissue limit are kept here, so that they
-- hold for a document whether it goes alone or in a bundle.
create table link_documents (
  link_id bigint not null references links on delete cascade,
  document_id uuid not null,
  account_id bigint not null,
  -- Until the link is revoked.
  is_live boolean not null default true,
  previous_id bigint,
  counted boolean not null,
  next_link_at timestamptz,
  -- In a bundle: the entry's name, its time on the office's clock, and where its bytes begin. They
  -- are fixed when the link is issued, so that a resumed download gets the same archive.
  name text,
  dos_time bigint,
  start bigint,
  primary key (link_id, document_id)
);
insert into link_documents
select id, document_id, account_id, revoked_at is null, previous_id, counted, next_link_at from links;

drop index links_one_live;
create unique index links_one_live on link_documents (account_id, document_id) where is_live;
create index link_documents_by_document on link_documents (document_id, account_id, link_id);
grant select, insert on link_documents to talon_bot;
grant select on link_documents to talon_issuer, talon_office;

-- Whoever issues a bundle adds its rows. All else follows from `links`.
create function keep_link_documents() returns trigger
language plpgsql security definer
set search_path = public, pg_temp set enable_seqscan = off set jit = off as $$
begin
  if tg_op = 'INSERT' then
    insert into link_documents values (
      new.id, new.document_id, new.account_id, new.revoked_at is null, new.previous_id, new.counted,
      new.next_link_at
    );
  else
    update link_documents set is_live = new.revoked_at is null where link_id = new.id;
  end if;
  return null;
end
$$;
create trigger link_document after insert on links
  for each row when (new.sending_id is null) execute function keep_link_documents();
create trigger link_documents after update of revoked_at on links
  for each row execute function keep_link_documents();

-- As `hold_right`, for whether the account may have any of a sending's documents. It first waits for
-- writers to the client's documents, as in documents-lock.ts: they lock rows in another order, and
-- may add some.
create function hold_sending(account bigint, sending uuid) returns boolean
language sql security definer set search_path = public, pg_temp as $$
  select pg_advisory_xact_lock_shared(hashtext('talon batch release')),
    pg_advisory_xact_lock_shared(hashtext('talon client documents'), hashtext(client_id::text))
  from sendings join bindings using (client_id) where id = sending and account_id = account;
  select count(*) filter (where hold_right(account, id)) > 0
  from (select id from documents where sending_id = sending offset 0) own;
$$;
grant execute on function hold_sending to talon_bot;

-- The limit is that of the document's newest link. It holds too if that was a bundle's, and a link
-- to another of its documents has replaced it.
create or replace function link_prospect(account bigint, document uuid) returns json
language plpgsql stable security definer set search_path = public, pg_temp set jit = off as $$
declare
  asked documents;
  latest uuid;
begin
  if exists (select from rights where account_id = account and document_id = document) then
    if exists (select from pause) then return json_build_object('kind', 'paused'); end if;
    return coalesce((
      select json_build_object(
        'kind', 'limit',
        'until', case when terms ->> 'reissueCount' <> '0'
          then round(date_part('epoch', newest.next_link_at) * 1000) end
      )
      from (
        select link_id, next_link_at from link_documents
        where document_id = document and account_id = account order by link_id desc limit 1
      ) newest
      join links on links.id = newest.link_id
      join link_policies on hash = policy_hash
      where coalesce(revoked_reason, 'reissued') = 'reissued'
        and (message <> 'lost' or attempt is not null)
        and (newest.next_link_at > now() or terms ->> 'reissueCount' = '0')
    ), json_build_object('kind', 'open'));
  end if;

  -- Only an account that would have the document, were it standing, learns what became of it.
  select * into asked from documents d
  where id = document and recalled_at is not null and is_chosen(account, chosen_ids) and (
    account_id = account
    or exists (select from bindings where account_id = account and client_id = d.client_id)
  );
  if not found then return json_build_object('kind', 'no-right'); end if;

  with recursive later (id) as (
    select asked.superseded_by
    union select (select superseded_by from documents where id = later.id) from later
  )
  select id into latest from later
  where exists (select from rights where account_id = account and document_id = later.id);
  if found then return json_build_object('kind', 'corrected', 'correctionId', latest); end if;

  -- Deletion sets `recalled_at` too, unless a recall came first.
  return json_build_object(
    'kind', case when asked.deleted_at <= asked.recalled_at then 'deleted' else 'recalled' end
  );
end
$$;

-- The same for a bundle. While the account may have any of the sending's documents, the strictest
-- of their answers holds. Otherwise it is the answer that tells the most.
create function bundle_prospect(account bigint, sending uuid) returns json
language plpgsql stable security definer set search_path = public, pg_temp set jit = off as $$
begin
  return coalesce((
    select prospect from documents, link_prospect(account, id) as prospect
    where sending_id = sending
    order by
      array_position('{paused,limit,open,corrected,recalled,deleted,no-right}', prospect ->> 'kind'),
      (prospect ->> 'until')::float8 desc, id
    limit 1
  ), json_build_object('kind', 'no-right'));
end
$$;
grant execute on function bundle_prospect to talon_bot, talon_issuer;

create or replace function queue_link_reviews() returns trigger
language plpgsql security definer
set search_path = public, pg_temp set enable_seqscan = off set jit = off as $$
declare
  account bigint;
  document_ids uuid[];
begin
  case tg_table_name
  when 'documents' then
    -- The messages of earlier versions lead to this one.
    document_ids := array(
      with recursive earlier (id) as (
        select new.id union select d.id from earlier join documents d on d.superseded_by = earlier.id
      )
      select id from earlier
    );
  when 'bindings' then
    account := coalesce(new.account_id, old.account_id);
    -- Planned anew for each client: a plan that suits one with most of the documents reads them all.
    execute 'select array(select id from documents where client_id = $1)'
      into document_ids using coalesce(new.client_id, old.client_id);
  when 'accounts' then
    account := new.id;
    document_ids := array(
      select d.id from bindings b join documents d using (client_id) where b.account_id = account
    );
  when 'confirmations' then
    account := new.account_id;
    document_ids := array[new.document_id];
  when 'links' then
    -- The usual case: a fresh link's message has arrived, and is true until the link expires.
    if new.version = 0 and new.next_link_at is null and new.message_id is not null then
      insert into link_reviews values (new.id, new.expires_at);
      return null;
    end if;
    account := new.account_id;
    document_ids := array(select document_id from link_documents where link_id = new.id);
  end case;
  insert into link_reviews (link_id)
  select id from links
  where id = any (array(
      select link_id from link_documents
      where document_id = any (document_ids) and account_id = coalesce(account, account_id)
    ))
    and message_id is not null;
  return null;
end
$$;
