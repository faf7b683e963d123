-- The issuer journals many events in one statement, and one call can queue them all.
create function note_board_events() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  insert into board_changes (document_id)
  select document_id from added
  where client_id is not null and type = any (
    '{notified,reminded,issued,reissued,interrupted,resumed,revoked,spent,sent,confirmed}'::text[]
  );
  return null;
end
$$;

create or replace trigger board after insert on events referencing new table as added
  for each statement execute function note_board_events();

create or replace function note_board_change() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  if tg_table_name = 'documents' then
    insert into board_changes (document_id) values (coalesce(new.id, old.id));
  elsif tg_table_name = 'bindings' then
    insert into board_changes (client_id) values (coalesce(new.client_id, old.client_id));
  else
    insert into board_changes (client_id) select client_id from bindings where account_id = new.id;
  end if;
  return null;
end
$$;
