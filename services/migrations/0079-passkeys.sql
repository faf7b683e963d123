create table passkeys (
  id uuid primary key default gen_random_uuid(),
  staff_id uuid not null references staff,
  -- In base64url, as browsers give it.
  credential_id text not null unique,
  public_key bytea not null,
  counter bigint not null,
  name text not null,
  -- Who gave the session in which it was added. It ends when they may no longer sign others in.
  offered_by text,
  created_at timestamptz not null default now(),
  used_at timestamptz
);
create index passkeys_by_member on passkeys (staff_id);

alter table sessions add column passkey_id uuid references passkeys on delete cascade;

-- Each is good for one answer. One with a member is for adding a passkey; the rest are for signing in.
create table passkey_challenges (
  challenge text primary key,
  staff_id uuid references staff,
  expires_at timestamptz not null
);
create index passkey_challenges_by_expiry on passkey_challenges (expires_at);

-- When another account takes a member's place, as after a mistyped address, the first keeps no way in.
create function end_replaced_sign_ins() returns trigger
language plpgsql security definer set search_path = public, pg_temp as $$
begin
  delete from sign_in_links where staff_id = old.id;
  delete from sessions where staff_id = old.id;
  with removed as (delete from passkeys where staff_id = old.id returning id)
  insert into events (at, type, reason, details)
  select clock_timestamp(), 'passkey-removed', 'account-replaced', jsonb_build_object('staffId', old.id)
  from removed;
  return null;
end
$$;
create trigger end_replaced_sign_ins after update of account_id on staff
  for each row when (old.account_id <> new.account_id) execute function end_replaced_sign_ins();

grant select, insert, update, delete on passkeys to talon_office;
grant select, insert, delete on passkey_challenges to talon_office;
grant select on invitation_links, mailed_invitations to talon_office;
grant execute on function use_invitation to talon_office;
