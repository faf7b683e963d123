-- The accounts that the draft is for. Null is all of its client's, and an empty list nobody yet.
alter table drafts add column chosen_ids bigint[];

-- In a `binding` notice, the invitation by which the account came. Null says that it left.
alter table notices add column invitation_id uuid;

-- These notices did not reach their member, so each is owed to whoever should hear of its client
-- now. Copies share `created_at`, by which nobody is owed the same news twice.
create function pass_on_notices(missed bigint[]) returns void language sql as $$
  insert into notices (
    account_id, kind, created_at, document_id, about_account_id, client_id, invitation_id
  )
  select reader, n.kind, n.created_at, n.document_id, n.about_account_id, n.client_id, n.invitation_id
  from notices n
  left join documents d on d.id = n.document_id
  cross join staff_to_tell(coalesce(n.client_id, d.client_id)) as reader
  where n.id = any (missed) and n.settled_at is null
  except
  select account_id, kind, created_at, document_id, about_account_id, client_id, invitation_id
  from notices where created_at in (select created_at from notices where id = any (missed));
$$;
grant execute on function pass_on_notices to talon_bot;
