alter table notices
  drop constraint notices_kind_check,
  add constraint notices_kind_check check (kind in (
    'document', 'link-used', 'link-changed', 'recall', 'reissue-limit', 'reminder', 'stuck', 'binding',
    'invitation', 'sign-in'
  ));
create index notices_of_sign_in on notices (account_id, created_at) where kind = 'sign-in';

-- The account of the address that an invitation is mailed to. It is bound only once it confirms.
alter table invitations add column mailed_to bigint references accounts;
create index invitations_by_addressee on invitations (mailed_to) where mailed_to is not null;

-- The secret in an invitation's mail. Staff never see it, so only it proves the address.
create table invitation_links (
  secret_hash bytea primary key,
  invitation_id uuid not null references invitations on delete cascade
);
create index invitation_links_by_invitation on invitation_links (invitation_id);

-- The link in a mailed notice signs in only a browser that its address has signed in before.
create table notice_links (
  secret_hash bytea primary key,
  account_id bigint not null references accounts,
  is_used boolean not null default false,
  expires_at timestamptz not null
);
create index notice_links_by_account on notice_links (account_id);

create table known_browsers (
  secret_hash bytea,
  account_id bigint references accounts,
  expires_at timestamptz not null,
  primary key (secret_hash, account_id)
);
create index known_browsers_by_account on known_browsers (account_id);

create function forget_browsers() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  delete from known_browsers where account_id = old.account_id;
  delete from notice_links where account_id = old.account_id;
  return null;
end
$$;
create trigger forget_browsers after delete on bindings for each row execute function forget_browsers();

-- The office may make an address's account, and change no other.
create function account_of_address(address text) returns bigint
language sql security definer set search_path = public, pg_temp as $$
  insert into accounts (channel, email) values ('email', address)
  on conflict (email) do update set email = excluded.email
  returning id;
$$;

-- Tells the client's staff, and the member who invited it, that an account has come or gone. Call
-- it after the change: whether the binding exists says which of the two it was.
create function owe_binding_notices(account bigint, client uuid, invited_by text) returns void
language sql as $$
  insert into notices (kind, account_id, about_account_id, client_id, invitation_id)
  select 'binding', reader, account, client, (
    select invitation_id from bindings where account_id = account and client_id = client
  )
  from (
    select staff_to_tell(client) as reader
    union select account_id from staff
    where 'staff:' || id = invited_by and account_id is not null and removed_at is null
  ) readers;
$$;

-- Uses up an open invitation that the caller has locked. False if the account was bound already.
create function use_invitation(invitation uuid, account bigint) returns boolean
language plpgsql as $$
declare
  used record;
begin
  update invitations set used_by = account, used_at = now() where id = invitation
  returning client_id, staff_id, created_by into used;
  if used.client_id is null then
    update staff set account_id = account where id = used.staff_id and account_id is distinct from account;
    if not found then return false; end if;
  else
    insert into bindings (account_id, client_id, invitation_id)
    values (account, used.client_id, invitation) on conflict do nothing;
    if not found then return false; end if;
    perform owe_binding_notices(account, used.client_id, used.created_by);
  end if;
  insert into events (at, type, client_id, account_id, details)
  values (
    clock_timestamp(), 'bound', used.client_id, account,
    jsonb_strip_nulls(jsonb_build_object('invitationId', invitation, 'staffId', used.staff_id))
  );
  return true;
end
$$;

create view mailed_invitations as
select i.id, i.client_id, i.staff_id, i.mailed_to as account_id, a.email, i.expires_at,
  coalesce(c.name, s.name) as invited_to
from invitations i
join accounts a on a.id = i.mailed_to
left join clients c on c.id = i.client_id
left join staff s on s.id = i.staff_id
where i.used_at is null and i.cancelled_at is null and i.expires_at > now()
  and a.id <> all (i.barred_ids) and s.removed_at is null;

-- The web inbox can read no invitation and make no binding, except with a mail's secret in hand.
create function peek_mailed_invitation(hash bytea) returns table (client_name text, email text)
language sql stable security definer set search_path = public, pg_temp as $$
  select invited_to, email from mailed_invitations
  where client_id is not null and id = (select invitation_id from invitation_links where secret_hash = hash);
$$;

create function accept_mailed_invitation(hash bytea) returns bigint
language plpgsql security definer set search_path = public, pg_temp as $$
declare
  invitation uuid := (select invitation_id from invitation_links where secret_hash = hash);
  account bigint;
begin
  perform lock_access(false);
  perform from invitations where id = invitation for no key update;
  select account_id into account from mailed_invitations where id = invitation and client_id is not null;
  if not found then return null; end if;
  -- A used invitation's phone is shown as proved, and this one was not.
  update invitations set phone = null where id = invitation;
  perform use_invitation(invitation, account);
  return account;
end
$$;

-- Answers alike for every address, so that the form tells nobody who is a client. The limits keep
-- a stranger from flooding a mailbox; the links already in it go on working.
create function owe_sign_in_mail(address text, notice_hash bytea) returns void
language plpgsql security definer set search_path = public, pg_temp as $$
declare
  account bigint := coalesce(
    (select account_id from notice_links where secret_hash = notice_hash),
    (select id from accounts where email = address)
  );
begin
  -- A lost request is asked again, and a wait for the disk would show that the address is known.
  set local synchronous_commit = off;
  perform pg_advisory_xact_lock(hashtextextended('sign-in mail', account));
  insert into notices (kind, account_id)
  select 'sign-in', account
  from notices where kind = 'sign-in' and account_id = account and created_at > now() - interval '15 minutes'
  having count(*) < 3 and count(*) filter (where settled_at is null) = 0
    and exists (select from bindings where account_id = account);
end
$$;

grant execute on function account_of_address to talon_office;
grant execute on function owe_binding_notices, use_invitation to talon_bot;
grant select on mailed_invitations to talon_bot;
grant insert, delete, select (invitation_id) on invitation_links to talon_bot;
grant insert on notice_links to talon_bot;

grant execute on function peek_mailed_invitation, accept_mailed_invitation, owe_sign_in_mail to talon_inbox;
grant select, delete, update (is_used) on notice_links to talon_inbox;
grant select, insert, delete on known_browsers to talon_inbox;
grant select (channel) on accounts to talon_inbox;
