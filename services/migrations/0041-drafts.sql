-- A file that a staff member has sent the bot. Its bytes stay at Telegram until they confirm.
create table drafts (
  id bigint generated always as identity primary key,
  staff_id uuid not null references staff,
  -- The member's own message, so that an update delivered twice makes one draft.
  message_id bigint not null,
  file_id text not null,
  name text not null,
  media_type text not null,
  size_bytes bigint,
  client_id uuid references clients on delete cascade,
  sent boolean not null default false,
  expires_at timestamptz not null,
  unique (staff_id, message_id)
);

grant select, insert, update, delete on drafts to talon_bot;
grant insert (id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
  on documents to talon_bot;
