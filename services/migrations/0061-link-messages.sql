alter table links
  -- The client's name when the link was issued, if its account served several clients then.
  add column client_name text,
  -- Set if this link reached the reissue limit: the time from which another can be had.
  add column next_link_at timestamptz,
  -- The state that the link's message was last rewritten to tell of. Null is the message as sent.
  add column shown text;
grant update (shown, request_key) on links to talon_bot;

update links set client_name = c.name
from documents d join clients c on c.id = d.client_id
where d.id = links.document_id
  and links.account_id in (select account_id from bindings group by 1 having count(*) > 1)
  and exists (select from bindings where account_id = links.account_id and client_id = c.id);

update links set next_link_at = (
  select issued_at + (terms ->> 'reissueWindowMs')::float8 * interval '1 ms'
  from links own
  where own.account_id = links.account_id and own.document_id = links.document_id and own.counted
  order by issued_at desc
  offset greatest((terms ->> 'reissueCount')::bigint - 1, 0) limit 1
)
from link_policies
where hash = policy_hash and revoked_at is null and previous_id is not null
  and issued_at + (terms ->> 'reissueWindowMs')::float8 * interval '1 ms' > now();

-- What an account would get if it asked for a link to a document now: a `Prospect`, as in
-- services/domain/links/issuing/prospect.ts. The issuer words its refusal pages by it, and so needs
-- no right to read clients or bindings. Its session's planner settings would otherwise set off JIT.
create function link_prospect(account bigint, document uuid) returns json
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
          then round(date_part('epoch', next_link_at) * 1000) end
      )
      from links join link_policies on hash = policy_hash
      where account_id = account and document_id = document and revoked_at is null
        and (message <> 'lost' or attempt is not null)
        and (next_link_at > now() or terms ->> 'reissueCount' = '0')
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
grant execute on function link_prospect to talon_bot, talon_issuer;

-- Links whose message may be out of date from `due_at` on. The triggers below only append, so they
-- wait for no lock, and none is on a column that a download changes. The bot takes the rows.
create table link_reviews (
  link_id bigint not null,
  due_at timestamptz not null default now()
);
create index link_reviews_by_time on link_reviews (due_at);
create index link_reviews_by_link on link_reviews (link_id);
grant select, insert, delete on link_reviews to talon_bot;

-- Its plans are kept, so they must go by index even if the tables were small when they were made.
create function queue_link_reviews() returns trigger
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
    document_ids := array[new.document_id];
  end case;
  insert into link_reviews (link_id)
  select id from links
  where document_id = any (document_ids) and account_id = coalesce(account, account_id)
    and message_id is not null;
  return null;
end
$$;

create trigger link_reviews after update of recalled_at, superseded_by, chosen_ids on documents
  for each row execute function queue_link_reviews();
create trigger link_reviews after insert or delete on bindings
  for each row execute function queue_link_reviews();
-- No message could be rewritten while the bot was blocked.
create trigger link_reviews after update of blocked_at on accounts
  for each row when (old.blocked_at is not null and new.blocked_at is null)
  execute function queue_link_reviews();
create trigger link_reviews after insert on confirmations
  for each row execute function queue_link_reviews();
create trigger link_reviews after update of revoked_at, message_id on links
  for each row execute function queue_link_reviews();

-- The messages sent so far, but for those that already tell of a download and nothing has changed.
insert into link_reviews
select id, least(expires_at, now()) from links
where message_id is not null and (
  sent_at is null or next_link_at is not null
  or not exists (
    select from rights where account_id = links.account_id and document_id = links.document_id
  )
);

-- link-changed: a review found the link's message out of date.
-- recall: a document that the account may have downloaded was recalled.
alter table notices
  drop constraint notices_kind_check,
  add constraint notices_kind_check check (kind in (
    'document', 'link-used', 'link-changed', 'recall', 'reissue-limit', 'reminder', 'stuck', 'binding'
  ));

-- An account that could not be told of a recall may still use the file, so it is told when it
-- unblocks the bot or is bound again. A notice that is still owed counts too: the bot may be about
-- to give it up, having read the account before this change. The bot skips what it has told.
create function owe_untold_recalls() returns trigger
language plpgsql security definer
set search_path = public, pg_temp set enable_seqscan = off set jit = off as $$
declare
  account bigint := to_jsonb(new) ->> tg_argv[0];
begin
  insert into notices (kind, account_id, document_id)
  select 'recall', account, document_id
  from (
    select document_id from events where type = 'recall-untold' and account_id = account
    union
    select document_id from notices
    where kind = 'recall' and account_id = account and settled_at is null
  ) missed
  where link_prospect(account, document_id) ->> 'kind' <> 'no-right' and not exists (
    select from events
    where document_id = missed.document_id and type = 'recall-told' and account_id = account
  );
  return null;
end
$$;

create trigger untold_recalls after update of blocked_at on accounts
  for each row when (old.blocked_at is not null and new.blocked_at is null)
  execute function owe_untold_recalls('id');
create trigger untold_recalls after insert on bindings
  for each row execute function owe_untold_recalls('account_id');

-- The bot's messages that have asked about the draft, in order. Only the last takes taps.
alter table drafts add column prompt_ids bigint[] not null default '{}';
