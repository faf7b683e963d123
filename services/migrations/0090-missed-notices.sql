-- An account that unblocks the bot, or an address that takes mail again, is told of what it missed
-- and is still outstanding. A notice that is owed already, such as a reminder, tells it as well.
create function owe_missed_notices() returns trigger
language plpgsql security definer
set search_path = public, pg_temp set enable_seqscan = off set jit = off as $$
begin
  insert into notices (kind, account_id, client_id, document_id)
  select case when b.due_on is null then 'document' else 'request' end, new.id, b.client_id, b.document_id
  from (select distinct document_id from events where type = 'blocked' and account_id = new.id) missed,
    lateral (select * from board_stages where document_id = missed.document_id offset 0) b
  where b.stage <= 'spent'
    and exists (select from bindings where account_id = new.id and client_id = b.client_id)
    and not exists (
      select from events
      where document_id = b.document_id and account_id = new.id
        and type in ('notified', 'reminded', 'issued') and at > coalesce(b.asked_at, '-infinity')
    )
    and b.document_id not in (
      select document_id from notices
      where account_id = new.id and settled_at is null and document_id is not null
    );
  return null;
end
$$;

create trigger missed_notices after update of blocked_at on accounts
  for each row when (old.blocked_at is not null and new.blocked_at is null)
  execute function owe_missed_notices();
