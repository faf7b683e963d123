-- A restore brings back members who may have been removed since the backup. One whom nothing
-- vouches for is held: they have no rights and are told nothing until they are confirmed.
alter table staff add column is_held boolean not null default false;

-- Every present member, held or not. A limited one also reaches the clients that are theirs.
create view members as
  select id, 'staff:' || id as actor, role, is_held,
    case when client_ids is not null then array(
      select unnest(client_ids) union select id from clients where responsible_id = staff.id
    ) end as client_ids
  from staff where removed_at is null;
grant select on members to talon_office;

create or replace view principals as
  select id, actor, role, client_ids from members where not is_held
  union all
  select id, 'key:' || id, role, client_ids from api_keys where revoked_at is null;

create or replace function staff_to_tell(client uuid) returns setof bigint
language sql stable as $$
  with able as (
    select s.account_id,
      s.id = (select responsible_id from clients where id = client) and a.blocked_at is null as is_own
    from staff s
    join accounts a on a.id = s.account_id
    where s.removed_at is null and not s.is_held and (
      s.client_ids is null or client = any (s.client_ids)
      or s.id = (select responsible_id from clients where id = client)
    )
  )
  select account_id from able where is_own or not exists (select from able where is_own);
$$;
