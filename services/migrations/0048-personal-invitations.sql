alter table invitations
  -- Whom it is for. With a `phone`, in E.164, only that number's account is bound.
  add column name text,
  add column phone text,
  add column cancelled_at timestamptz,
  -- Whether it was cancelled for a new one, which may still be open.
  add column renewed boolean not null default false,
  -- Accounts that were unbound from the client while it was open.
  add column barred_ids bigint[] not null default '{}';
create index invitations_by_client on invitations (client_id);
create index invitations_unused on invitations (created_at, id)
  where used_at is null and cancelled_at is null;

-- An account has shown the code of an invitation with a phone, and is asked for its number.
create table invitation_showings (
  account_id bigint not null references accounts,
  invitation_id uuid not null references invitations on delete cascade,
  at timestamptz not null default now(),
  -- Whether the journal already says that its number was another.
  refused boolean not null default false,
  primary key (account_id, invitation_id)
);

-- Open invitations end with their maker's right to make them, and with an unbinding.
with cancelled as (
  update invitations i set cancelled_at = now()
  where used_at is null and expires_at > now() and (
    created_by <> 'host' and not exists (
      select from principals p
      where p.actor = i.created_by
        and (p.role = 'admin' or p.role = 'sender' and i.client_id is not null)
    )
    or exists (
      select from events where type = 'unbound' and client_id = i.client_id and at > i.created_at
    )
  )
  returning id, client_id, staff_id
)
insert into events (type, client_id, actor, reason, details)
select 'invitation-cancelled', client_id, 'host', 'upgrade',
  jsonb_strip_nulls(jsonb_build_object('invitationId', id, 'staffId', staff_id))
from cancelled;

-- binding: tells a staff account that `about_account_id` has joined or left `client_id`.
alter table notices
  add column client_id uuid,
  drop constraint notices_kind_check,
  add constraint notices_kind_check
    check (kind in ('document', 'link-used', 'reissue-limit', 'reminder', 'stuck', 'binding'));

grant select, insert, update, delete on invitation_showings to talon_bot;
grant update (cancelled_at, renewed, barred_ids) on invitations to talon_bot;
grant delete on bindings to talon_bot;
