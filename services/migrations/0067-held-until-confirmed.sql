-- A restored key that nothing vouches for is held as a member is: until it is confirmed. Whoever
-- was dismissed since the backup may have kept it, so the end of the pause must not release it.
alter table api_keys add column is_held boolean not null default false;
update api_keys set is_held = true from pause where id = any(held_keys);
alter table pause drop column held_keys;

create or replace view principals as
  select id, actor, role, client_ids from members where not is_held
  union all
  select id, 'key:' || id, role, client_ids from api_keys where revoked_at is null and not is_held;

-- The backup in which a mended file's sound copy was found. It is kept until a newer one has it.
alter table file_faults add column mended_from text;
