alter table clients
  add column responsible_id uuid references staff,
  -- A list of `{name, phone, email}`.
  add column contacts jsonb not null default '[]';
create index clients_by_responsible on clients (responsible_id) where responsible_id is not null;

-- `client_ids` limits a member or a key to those clients. Null is the whole office.
-- `created_by` is an actor, as in the journal.
alter table staff add column client_ids uuid[], add column created_by text;
alter table api_keys add column client_ids uuid[], add column created_by text;
update staff set created_by = e.actor
from events e where e.type = 'staff-added' and e.details ->> 'staffId' = staff.id::text;
update api_keys set created_by = e.actor
from events e where e.type = 'key-added' and e.details ->> 'keyId' = api_keys.id::text;

-- Who made the sign-in link. An admin can make one for anybody, and use it.
alter table sign_in_links add column offered_by text;
alter table sessions add column offered_by text;
create temporary view last_offers as
  select distinct on (1) (details ->> 'staffId')::uuid as staff_id, actor
  from events where type = 'sign-in-offered' order by 1, id desc;
update sign_in_links l set offered_by = o.actor from last_offers o where o.staff_id = l.staff_id;
update sessions s set offered_by = o.actor from last_offers o where o.staff_id = s.staff_id;
drop view last_offers;

-- Every present member and live key. A limited member also reaches the clients that are theirs.
create view principals as
  select id, 'staff:' || id as actor, role,
    case when client_ids is not null then array(
      select unnest(client_ids) union select id from clients where responsible_id = staff.id
    ) end as client_ids
  from staff where removed_at is null
  union all
  select id, 'key:' || id, role, client_ids from api_keys where revoked_at is null;

-- A way in that was made for somebody else ends with its maker's right to make it.
create temporary view admins as
  select actor from principals where role = 'admin' union all select 'host';
delete from sign_in_links
where offered_by <> 'staff:' || staff_id and offered_by not in (select actor from admins);
delete from sessions
where offered_by <> 'staff:' || staff_id and offered_by not in (select actor from admins);
drop view admins;

-- Held until commit: alone by a change of anybody's rights, and shared by every other write. So a
-- write either commits before the change, or waits and sees it.
create function lock_access(alone boolean) returns void language sql
  return case
    when alone then pg_advisory_xact_lock(hashtext('talon access'))
    else pg_advisory_xact_lock_shared(hashtext('talon access'))
  end;

-- The second statement has a snapshot of its own, taken once the lock is held.
create function hold_principal(wanted text, alone boolean) returns setof principals
language plpgsql as $$
begin
  perform lock_access(alone);
  return query select * from principals where actor = wanted;
end
$$;

-- The staff accounts that hear of a client: its responsible member's or, if the bot cannot write
-- to that one, those of all who reach the client.
create function staff_to_tell(client uuid) returns setof bigint language sql stable as $$
  with able as (
    select s.account_id,
      s.id = (select responsible_id from clients where id = client) and a.blocked_at is null as is_own
    from staff s
    join accounts a on a.id = s.account_id
    where s.removed_at is null and (
      s.client_ids is null or client = any (s.client_ids)
      or s.id = (select responsible_id from clients where id = client)
    )
  )
  select account_id from able where is_own or not exists (select from able where is_own);
$$;

grant select on principals to talon_bot, talon_office;
grant execute on function lock_access, hold_principal to talon_bot, talon_office;
grant execute on function staff_to_tell to talon_bot;
