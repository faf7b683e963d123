do $$
begin
  if not exists (select from pg_roles where rolname = 'talon_watchdog') then
    create role talon_watchdog;
  end if;
  execute format('grant connect on database %I to talon_watchdog', current_database());
end
$$;

grant select (wanted, failure, set_at, url, allowed_updates, has_certificate)
  on webhook to talon_watchdog;

-- As in `canary.ts`. The canary's account is number 0, which no Telegram user is ever given.
create function canary_document() returns uuid language sql immutable
  return 'ca9a9100-0000-4000-8000-000000000000'::uuid;

-- The functions below are `security definer`: they let their callers do to the canary what they
-- may not do to any other document.

create function store_canary(size_bytes bigint, sha256 bytea, wrapped_key bytea) returns void
language sql security definer set search_path = public, pg_temp as $$
  insert into accounts (id) overriding system value values (0) on conflict do nothing;
  insert into documents (id, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
  values (canary_document(), 0, 'canary.bin', '', 'application/octet-stream', $1, $2, $3)
  on conflict (id) do update set size_bytes = $1, sha256 = $2, wrapped_key = $3, recalled_at = null;
$$;

create function remove_canary_links() returns void
language sql security definer set search_path = public, pg_temp as $$
  -- Locked first, so that no claim adds an attempt between the two deletions.
  select from links where document_id = canary_document() for update;
  delete from attempts where link_id in (select id from links where document_id = canary_document());
  delete from links where document_id = canary_document();
  delete from link_policies where hash = 'canary';
$$;

-- Takes the place of any link that a crash left. Returns the document's SHA-256.
create function issue_canary_link(token_hash bytea, terms jsonb) returns bytea
language sql security definer set search_path = public, pg_temp as $$
  select remove_canary_links();
  insert into link_policies (hash, terms) values ('canary', $2);
  insert into links (token_hash, account_id, document_id, policy_hash, request_key, counted, expires_at)
  values ($1, 0, canary_document(), 'canary', 'canary', false, now() + interval '1 minute');
  select sha256 from documents where id = canary_document();
$$;

grant execute on function store_canary, remove_canary_links to talon_office;
grant execute on function issue_canary_link, remove_canary_links to talon_watchdog;
