-- An erasure changes nothing that another client's pages show.
create or replace function erase_client(client uuid, actor text, address inet, user_agent text)
returns table (documents integer, accounts integer)
language plpgsql security definer set search_path = public, pg_temp as $$
declare
  known clients;
  own_documents uuid[];
  own_accounts bigint[];
  fetched uuid[];
begin
  -- Each lock keeps out what would refer to its rows: documents and bindings, links, attempts.
  select * into known from clients where id = client for update;
  if not found then return; end if;
  own_documents := array(select id from documents where client_id = client for update);
  perform from links where document_id = any(own_documents) for update;

  -- Its accounts, past ones too, and those of erased clients that were kept for its record's sake.
  own_accounts := array(
    select id from accounts where id in (
      select account_id from bindings where client_id = client
      union select used_by from invitations where client_id = client
      union select mailed_to from invitations where client_id = client
      union select account_id from passes where client_id = client
      union (
        select account_id from events where client_id = client
        intersect select account_id from events where type = 'bound' and client_id is not null
      )
    )
    order by id for update
  );
  -- A statement of its own, to see a binding that was committed while the lock was awaited.
  own_accounts := array(
    select unnest(own_accounts)
    except select account_id from bindings where client_id <> client
    except select account_id from staff where removed_at is null
    except select mailed_to from invitations where client_id is distinct from client
    except select account_id from events e join clients c on c.id = e.client_id
      where c.id <> client and e.account_id = any(own_accounts)
  );

  insert into file_removals
  select unnest(own_documents)
  union select document_id from batch_files where client_id = client and document_id is not null
  on conflict do nothing;

  -- A batch's name is free text, and may name the client. It goes if the batch is nobody else's.
  update batches set name = '—'
  where id in (select batch_id from batch_shares where client_id = client)
    and not exists (select from batch_shares where batch_id = batches.id and client_id <> client);
  -- The keys stay, so that a late repeat cannot bring the client back.
  update idempotency_keys set answer = null
  where strpos(answer::text, client::text) > 0
    or answer::text ~ replace(
      '"(client|code)":"%"|"codes":\[("[^"]*",)*"%"', '%', replace(known.code, '.', '\.')
    );
  update pause set undone = (
    select coalesce(jsonb_agg(removal), '[]') from jsonb_array_elements(undone) as removal
    where removal ->> 'client' is distinct from known.code
  )
  where undone is not null;

  delete from notices
  where client_id = client or document_id = any(own_documents)
    or account_id = any(own_accounts) or about_account_id = any(own_accounts);
  delete from attempts where link_id in (select id from links where document_id = any(own_documents));
  delete from links where document_id = any(own_documents);
  delete from confirmations where document_id = any(own_documents);
  delete from documents where client_id = client;
  delete from bindings where client_id = client;
  delete from invitations where client_id = client;
  delete from clients where id = client;

  fetched := array(select id from documents where account_id = any(own_accounts));
  perform remove_media_document(id) from unnest(fetched) as id;
  update media_files set expires_at = now() where document_id = any(fetched);
  delete from media_requests where account_id = any(own_accounts);
  delete from arrivals where account_id = any(own_accounts);
  delete from media_settings where account_id = any(own_accounts);
  delete from invitation_guesses where account_id = any(own_accounts);
  delete from invitation_showings where account_id = any(own_accounts);
  update accounts
  set telegram_id = null, email = null, name = null, username = null, telegram_language = null,
    chosen_language = null, blocked_at = null
  where id = any(own_accounts);

  -- In turn with the sealer, which could otherwise store a name that it read before this commit.
  perform pg_advisory_xact_lock(hashtext('talon seal'));
  update commitments c set origin_salt = null, subject_opening = null
  from events e
  where e.id = c.event_id and (e.client_id = client or e.account_id = any(own_accounts))
    and (c.origin_salt is not null or c.subject_opening is not null);
  update events e set address = null, user_agent = null
  where (e.client_id = client or e.account_id = any(own_accounts))
    and (e.address is not null or e.user_agent is not null);
  documents := cardinality(own_documents);
  accounts := cardinality(own_accounts);
  insert into events (type, client_id, actor, address, user_agent, details)
  values (
    'client-erased', client, $2, $3, $4,
    jsonb_build_object('documents', documents, 'accounts', accounts)
  );
  return next;
end
$$;
