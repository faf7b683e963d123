--
-- PostgreSQL database dump
--



SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: pg_trgm; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS pg_trgm WITH SCHEMA public;


--
-- Name: EXTENSION pg_trgm; Type: COMMENT; Schema: -; Owner: 
--

COMMENT ON EXTENSION pg_trgm IS 'text similarity measurement and index searching based on trigrams';


--
-- Name: stage; Type: TYPE; Schema: public; Owner: talon
--

CREATE TYPE public.stage AS ENUM (
    'waiting',
    'no-account',
    'blocked',
    'notified',
    'issued',
    'spent',
    'sent',
    'confirmed',
    'recalled',
    'superseded',
    'deleted'
);


ALTER TYPE public.stage OWNER TO talon;

--
-- Name: canary_document(); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.canary_document() RETURNS uuid
    LANGUAGE sql IMMUTABLE
    RETURN 'ca9a9100-0000-4000-8000-000000000000'::uuid;


ALTER FUNCTION public.canary_document() OWNER TO talon;

--
-- Name: count_on_board(uuid[], integer); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.count_on_board(ids uuid[], sign integer) RETURNS void
    LANGUAGE sql
    AS $$
  insert into board_counts
  select date_trunc('day', created_at, 'UTC'), stage, sign * count(*)
  from board where document_id = any (ids) group by 1, 2
  on conflict (day, stage) do update set count = board_counts.count + excluded.count;
$$;


ALTER FUNCTION public.count_on_board(ids uuid[], sign integer) OWNER TO talon;

--
-- Name: erase_client(uuid, text, inet, text); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.erase_client(client uuid, actor text, address inet, user_agent text) RETURNS TABLE(documents integer, accounts integer)
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $_$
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

  own_accounts := array(
    select id from accounts where id in (
      select account_id from bindings where client_id = client
      union select used_by from invitations where client_id = client
    )
    order by id for update
  );
  -- A statement of its own, to see a binding that was committed while the lock was awaited.
  own_accounts := array(
    select own.id from unnest(own_accounts) as own (id)
    where not exists (select from bindings where account_id = own.id and client_id <> client)
      and not exists (select from staff where account_id = own.id and removed_at is null)
  );

  insert into file_removals
  select unnest(own_documents)
  union select document_id from batch_files where client_id = client and document_id is not null
  on conflict do nothing;

  -- A batch's name is free text. It goes if the batch was for this client alone, or names them.
  update batches set name = '—'
  where strpos(lower(name collate "und-x-icu"), lower(known.name collate "und-x-icu")) > 0
    or id in (
      select batch_id from documents where client_id = client
      union select batch_id from batch_files where client_id = client
    ) and (
      strpos(lower(name collate "und-x-icu"), lower(known.code collate "und-x-icu")) > 0
      or not exists (select from documents where batch_id = batches.id and client_id <> client)
      and not exists (select from batch_files where batch_id = batches.id and client_id <> client)
    );
  -- The keys stay, so that a late repeat cannot bring the client back.
  update idempotency_keys set answer = null
  where strpos(answer::text, client::text) > 0
    or strpos(answer::text, to_json(known.code)::text) > 0;
  update pause set undone = (
    select coalesce(jsonb_agg(removal), '[]') from jsonb_array_elements(undone) as removal
    where removal ->> 'client' is distinct from known.code
  )
  where undone is not null;

  delete from notices
  where document_id = any(own_documents)
    or account_id = any(own_accounts) or about_account_id = any(own_accounts);
  delete from attempts where link_id in (
    select id from links where document_id = any(own_documents) or account_id = any(own_accounts)
  );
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
  delete from media_settings where account_id = any(own_accounts);
  delete from invitation_guesses where account_id = any(own_accounts);
  -- Links to the documents of a client whom the account once served. They are revoked already.
  update links set attempt = null, leased = false
  where account_id = any(own_accounts) and attempt is not null;
  update accounts
  set telegram_id = null, name = null, username = null, telegram_language = null,
    chosen_language = null, blocked_at = null
  where id = any(own_accounts);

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
$_$;


ALTER FUNCTION public.erase_client(client uuid, actor text, address inet, user_agent text) OWNER TO talon;

--
-- Name: hold_right(bigint, uuid); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.hold_right(account bigint, document uuid) RETURNS boolean
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  select from documents where id = document for share;
  select from bindings
  where account_id = account and client_id = (select client_id from documents where id = document)
  for share;
  select exists (select from rights where account_id = account and document_id = document);
$$;


ALTER FUNCTION public.hold_right(account bigint, document uuid) OWNER TO talon;

--
-- Name: issue_canary_link(bytea, jsonb); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.issue_canary_link(token_hash bytea, terms jsonb) RETURNS bytea
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $_$
  select remove_canary_links();
  insert into link_policies (hash, terms) values ('canary', $2);
  insert into links (token_hash, account_id, document_id, policy_hash, request_key, counted, expires_at)
  values ($1, 0, canary_document(), 'canary', 'canary', false, now() + interval '1 minute');
  select sha256 from documents where id = canary_document();
$_$;


ALTER FUNCTION public.issue_canary_link(token_hash bytea, terms jsonb) OWNER TO talon;

--
-- Name: lock_board(); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.lock_board() RETURNS void
    LANGUAGE sql
    RETURN pg_advisory_xact_lock((hashtext('talon board'::text))::bigint);


ALTER FUNCTION public.lock_board() OWNER TO talon;

--
-- Name: note_board_change(); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.note_board_change() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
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


ALTER FUNCTION public.note_board_change() OWNER TO talon;

--
-- Name: note_board_events(); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.note_board_events() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
begin
  insert into board_changes (document_id)
  select document_id from added
  where client_id is not null and type = any (
    '{notified,reminded,issued,reissued,interrupted,resumed,revoked,spent,sent,confirmed}'::text[]
  );
  return null;
end
$$;


ALTER FUNCTION public.note_board_events() OWNER TO talon;

--
-- Name: refresh_board(integer); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.refresh_board(most integer) RETURNS integer
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$
declare
  taken integer;
  ids uuid[];
  client_ids uuid[];
begin
  if not exists (select from board_changes) then return 0; end if;
  perform lock_board();
  with changes as (
    delete from board_changes where ctid = any (array(select ctid from board_changes limit most))
    returning *
  )
  select count(*),
    array_agg(distinct document_id) filter (where document_id is not null),
    array_agg(distinct client_id) filter (where client_id is not null)
  into taken, ids, client_ids from changes;

  if client_ids is not null then
    -- Queued rather than done here, so that no call has more than `most` documents to work out.
    insert into board_changes (document_id)
    select document_id from board where client_id = any (client_ids) and stage <= 'spent';
  end if;
  perform count_on_board(ids, -1);
  delete from board
  where document_id = any (array(
    select unnest(ids) except select id from documents where id = any (ids) and client_id is not null
  ));
  insert into board select * from document_stages where document_id = any (ids)
  on conflict (document_id) do update
  set (batch_id, created_at, stage, stage_at, obstacle, collected_at, reminded_at, exhausted_at) = (
    excluded.batch_id, excluded.created_at, excluded.stage, excluded.stage_at, excluded.obstacle,
    excluded.collected_at, excluded.reminded_at, excluded.exhausted_at
  );
  perform count_on_board(ids, 1);
  return taken;
end
$$;


ALTER FUNCTION public.refresh_board(most integer) OWNER TO talon;

--
-- Name: remove_canary_links(); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.remove_canary_links() RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
  -- Locked first, so that no claim adds an attempt between the two deletions.
  select from links where document_id = canary_document() for update;
  delete from attempts where link_id in (select id from links where document_id = canary_document());
  delete from links where document_id = canary_document();
  delete from link_policies where hash = 'canary';
$$;


ALTER FUNCTION public.remove_canary_links() OWNER TO talon;

--
-- Name: remove_media_document(uuid); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.remove_media_document(document uuid) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
begin
  -- The locks keep a new link, and then a new attempt, from coming between the deletions.
  perform from documents
  where id = document and client_id is null and id <> canary_document() for update;
  if not found then return; end if;
  perform from links where document_id = document for update;
  delete from attempts where link_id in (select id from links where document_id = document);
  delete from links where document_id = document;
  delete from confirmations where document_id = document;
  delete from documents where id = document;
end
$$;


ALTER FUNCTION public.remove_media_document(document uuid) OWNER TO talon;

--
-- Name: store_canary(bigint, bytea, bytea); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.store_canary(size_bytes bigint, sha256 bytea, wrapped_key bytea) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $_$
  insert into accounts (id) overriding system value values (0) on conflict do nothing;
  insert into documents (id, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
  values (canary_document(), 0, 'canary.bin', '', 'application/octet-stream', $1, $2, $3)
  on conflict (id) do update set size_bytes = $1, sha256 = $2, wrapped_key = $3, recalled_at = null;
$_$;


ALTER FUNCTION public.store_canary(size_bytes bigint, sha256 bytea, wrapped_key bytea) OWNER TO talon;

--
-- Name: store_media_document(uuid, bigint, text, text, text, bigint, bytea, bytea); Type: FUNCTION; Schema: public; Owner: talon
--

CREATE FUNCTION public.store_media_document(id uuid, account bigint, name text, search_name text, media_type text, size_bytes bigint, sha256 bytea, wrapped_key bytea) RETURNS void
    LANGUAGE sql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $_$
  insert into documents (id, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
  values ($1, $2, $3, $4, $5, $6, $7, $8);
$_$;


ALTER FUNCTION public.store_media_document(id uuid, account bigint, name text, search_name text, media_type text, size_bytes bigint, sha256 bytea, wrapped_key bytea) OWNER TO talon;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: accounts; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.accounts (
    id bigint NOT NULL,
    telegram_id bigint,
    name text,
    username text,
    telegram_language text,
    chosen_language text,
    language text GENERATED ALWAYS AS (COALESCE(chosen_language, telegram_language)) STORED,
    blocked_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT accounts_chosen_language_check CHECK ((chosen_language = ANY (ARRAY['en'::text, 'ru'::text]))),
    CONSTRAINT accounts_telegram_language_check CHECK ((telegram_language = ANY (ARRAY['en'::text, 'ru'::text])))
);


ALTER TABLE public.accounts OWNER TO talon;

--
-- Name: accounts_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.accounts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: api_keys; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.api_keys (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    key_hash bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT api_keys_role_check CHECK ((role = ANY (ARRAY['admin'::text, 'sender'::text, 'viewer'::text])))
);


ALTER TABLE public.api_keys OWNER TO talon;

--
-- Name: appliance; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.appliance (
    only_row boolean DEFAULT true NOT NULL,
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT appliance_only_row_check CHECK (only_row)
);


ALTER TABLE public.appliance OWNER TO talon;

--
-- Name: attempts; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.attempts (
    secret_hash bytea NOT NULL,
    id uuid NOT NULL,
    link_id bigint NOT NULL,
    network text
);


ALTER TABLE public.attempts OWNER TO talon;

--
-- Name: backup_runs; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.backup_runs (
    id bigint NOT NULL,
    kind text DEFAULT 'backup'::text NOT NULL,
    state text DEFAULT 'waiting'::text NOT NULL,
    asked_by text,
    new_repository boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    started_at timestamp with time zone,
    ended_at timestamp with time zone,
    repository text,
    snapshot text,
    documents integer,
    failure text,
    removed boolean DEFAULT false NOT NULL,
    CONSTRAINT backup_runs_kind_check CHECK ((kind = ANY (ARRAY['backup'::text, 'upkeep'::text]))),
    CONSTRAINT backup_runs_state_check CHECK ((state = ANY (ARRAY['waiting'::text, 'running'::text, 'succeeded'::text, 'failed'::text])))
);


ALTER TABLE public.backup_runs OWNER TO talon;

--
-- Name: backup_runs_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.backup_runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.backup_runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: batch_files; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.batch_files (
    batch_id uuid NOT NULL,
    number integer NOT NULL,
    client_id uuid NOT NULL,
    name text NOT NULL,
    search_name text NOT NULL,
    media_type text NOT NULL,
    size_bytes bigint NOT NULL,
    sha256 bytea NOT NULL,
    namesake_id uuid,
    replaces boolean NOT NULL,
    document_id uuid,
    wrapped_key bytea
);


ALTER TABLE public.batch_files OWNER TO talon;

--
-- Name: batches; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.batches (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    state text DEFAULT 'open'::text NOT NULL,
    fingerprint bytea,
    planned integer DEFAULT 0 NOT NULL,
    held integer DEFAULT 0 NOT NULL,
    created_by text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    sent_by text,
    release_at timestamp with time zone,
    ended_at timestamp with time zone,
    CONSTRAINT batches_state_check CHECK ((state = ANY (ARRAY['open'::text, 'waiting'::text, 'released'::text, 'recalled'::text, 'undone'::text])))
);


ALTER TABLE public.batches OWNER TO talon;

--
-- Name: bindings; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.bindings (
    account_id bigint NOT NULL,
    client_id uuid NOT NULL,
    invitation_id uuid,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE public.bindings OWNER TO talon;

--
-- Name: board; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.board (
    document_id uuid NOT NULL,
    client_id uuid,
    batch_id uuid,
    created_at timestamp with time zone,
    stage public.stage,
    stage_at timestamp with time zone,
    obstacle public.stage,
    collected_at timestamp with time zone,
    reminded_at timestamp with time zone,
    exhausted_at timestamp with time zone,
    chased boolean DEFAULT true NOT NULL,
    ran_out_at timestamp with time zone,
    staff_told boolean DEFAULT false NOT NULL
);


ALTER TABLE public.board OWNER TO talon;

--
-- Name: board_changes; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.board_changes (
    document_id uuid,
    client_id uuid
);


ALTER TABLE public.board_changes OWNER TO talon;

--
-- Name: board_counts; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.board_counts (
    day timestamp with time zone NOT NULL,
    stage public.stage NOT NULL,
    count bigint
);


ALTER TABLE public.board_counts OWNER TO talon;

--
-- Name: clients; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.clients (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    code text NOT NULL,
    folded_code text GENERATED ALWAYS AS (lower((code COLLATE "und-x-icu"))) STORED COLLATE pg_catalog."C",
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE public.clients OWNER TO talon;

--
-- Name: confirmations; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.confirmations (
    document_id uuid NOT NULL,
    account_id bigint NOT NULL,
    confirmed_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE public.confirmations OWNER TO talon;

--
-- Name: documents; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.documents (
    id uuid NOT NULL,
    client_id uuid,
    account_id bigint,
    name text NOT NULL,
    search_name text NOT NULL,
    media_type text NOT NULL,
    size_bytes bigint NOT NULL,
    sha256 bytea NOT NULL,
    wrapped_key bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    recalled_at timestamp with time zone,
    batch_id uuid,
    superseded_by uuid,
    deleted_at timestamp with time zone,
    CONSTRAINT documents_check CHECK ((num_nonnulls(client_id, account_id) = 1)),
    CONSTRAINT documents_size_bytes_check CHECK ((size_bytes > 0))
);


ALTER TABLE public.documents OWNER TO talon;

--
-- Name: events; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.events (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    type text NOT NULL,
    client_id uuid,
    account_id bigint,
    document_id uuid,
    link_id bigint,
    attempt_id uuid,
    token_prefix text,
    policy_hash text,
    actor text,
    address inet,
    user_agent text,
    bytes bigint,
    reason text,
    details jsonb
);


ALTER TABLE public.events OWNER TO talon;

--
-- Name: links; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.links (
    id bigint NOT NULL,
    token_hash bytea NOT NULL,
    account_id bigint NOT NULL,
    document_id uuid NOT NULL,
    previous_id bigint,
    policy_hash text NOT NULL,
    issued_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    request_key text NOT NULL,
    counted boolean NOT NULL,
    message text DEFAULT 'pending'::text NOT NULL,
    message_id bigint,
    revoked_at timestamp with time zone,
    revoked_reason text,
    version integer DEFAULT 0 NOT NULL,
    state text DEFAULT 'free'::text NOT NULL,
    returns integer DEFAULT 0 NOT NULL,
    spent_at timestamp with time zone,
    sent_at timestamp with time zone,
    attempt json,
    refusals json DEFAULT '{}'::json NOT NULL,
    lease_until timestamp with time zone,
    leased boolean DEFAULT false NOT NULL,
    CONSTRAINT links_check CHECK (((state = 'spent'::text) = (spent_at IS NOT NULL))),
    CONSTRAINT links_check1 CHECK (((sent_at IS NULL) OR (spent_at IS NOT NULL))),
    CONSTRAINT links_message_check CHECK ((message = ANY (ARRAY['pending'::text, 'delivered'::text, 'lost'::text]))),
    CONSTRAINT links_returns_check CHECK ((returns >= 0)),
    CONSTRAINT links_state_check CHECK ((state = ANY (ARRAY['free'::text, 'busy'::text, 'spent'::text, 'exhausted'::text])))
)
WITH (fillfactor='70');


ALTER TABLE public.links OWNER TO talon;

--
-- Name: document_stages; Type: VIEW; Schema: public; Owner: talon
--

CREATE VIEW public.document_stages AS
 SELECT d.id AS document_id,
    d.client_id,
    d.batch_id,
    d.created_at,
        CASE
            WHEN (d.superseded_by IS NOT NULL) THEN 'superseded'::public.stage
            WHEN (j.recalled_at IS NOT NULL) THEN 'recalled'::public.stage
            WHEN (j.confirmed_at IS NOT NULL) THEN 'confirmed'::public.stage
            WHEN (j.sent_at IS NOT NULL) THEN 'sent'::public.stage
            WHEN (d.recalled_at IS NOT NULL) THEN 'deleted'::public.stage
            WHEN (j.spent_at IS NOT NULL) THEN 'spent'::public.stage
            WHEN (j.issued_at IS NOT NULL) THEN 'issued'::public.stage
            WHEN (j.notified_at IS NOT NULL) THEN 'notified'::public.stage
            ELSE COALESCE(reach.obstacle, 'waiting'::public.stage)
        END AS stage,
    COALESCE(j.recalled_at, j.confirmed_at, j.sent_at, d.recalled_at, j.spent_at, j.issued_at, j.notified_at, d.created_at) AS stage_at,
    reach.obstacle,
    LEAST(j.sent_at, j.confirmed_at) AS collected_at,
    j.reminded_at,
        CASE
            WHEN ((j.interrupted_at IS NOT NULL) AND (EXISTS ( SELECT
               FROM public.links
              WHERE ((links.document_id = d.id) AND (links.state = 'exhausted'::text) AND (links.revoked_at IS NULL))))) THEN j.interrupted_at
            ELSE NULL::timestamp with time zone
        END AS exhausted_at
   FROM public.documents d,
    LATERAL ( SELECT min(events.at) FILTER (WHERE (events.type = ANY (ARRAY['notified'::text, 'reminded'::text]))) AS notified_at,
            max(events.at) FILTER (WHERE (events.type = 'reminded'::text)) AS reminded_at,
            max(events.at) FILTER (WHERE (events.type = ANY (ARRAY['issued'::text, 'reissued'::text]))) AS issued_at,
            max(events.at) FILTER (WHERE (events.type = 'interrupted'::text)) AS interrupted_at,
            min(events.at) FILTER (WHERE (events.type = 'spent'::text)) AS spent_at,
            min(events.at) FILTER (WHERE (events.type = 'sent'::text)) AS sent_at,
            min(events.at) FILTER (WHERE (events.type = 'confirmed'::text)) AS confirmed_at,
            min(events.at) FILTER (WHERE (events.type = 'recalled'::text)) AS recalled_at
           FROM public.events
          WHERE (events.document_id = d.id)) j,
    LATERAL ( SELECT (
                CASE
                    WHEN (count(*) = 0) THEN 'no-account'::text
                    WHEN bool_and((a.blocked_at IS NOT NULL)) THEN 'blocked'::text
                    ELSE NULL::text
                END)::public.stage AS obstacle
           FROM (public.bindings b
             JOIN public.accounts a ON ((a.id = b.account_id)))
          WHERE (b.client_id = d.client_id)) reach
  WHERE (d.client_id IS NOT NULL);


ALTER TABLE public.document_stages OWNER TO talon;

--
-- Name: drafts; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.drafts (
    id bigint NOT NULL,
    staff_id uuid NOT NULL,
    message_id bigint NOT NULL,
    file_id text NOT NULL,
    name text NOT NULL,
    media_type text NOT NULL,
    size_bytes bigint,
    client_id uuid,
    sent boolean DEFAULT false NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


ALTER TABLE public.drafts OWNER TO talon;

--
-- Name: drafts_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.drafts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.drafts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: file_removals; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.file_removals (
    document_id uuid NOT NULL
);


ALTER TABLE public.file_removals OWNER TO talon;

--
-- Name: idempotency_keys; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.idempotency_keys (
    key_hash bytea NOT NULL,
    request_hash bytea,
    answer json,
    expires_at timestamp with time zone NOT NULL
);


ALTER TABLE public.idempotency_keys OWNER TO talon;

--
-- Name: invitation_guesses; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.invitation_guesses (
    account_id bigint NOT NULL,
    update_id bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE public.invitation_guesses OWNER TO talon;

--
-- Name: invitations; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.invitations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    code_hash bytea NOT NULL,
    client_id uuid,
    staff_id uuid,
    created_by text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    used_by bigint,
    used_at timestamp with time zone,
    CONSTRAINT invitations_check CHECK ((num_nonnulls(client_id, staff_id) = 1))
);


ALTER TABLE public.invitations OWNER TO talon;

--
-- Name: link_policies; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.link_policies (
    hash text NOT NULL,
    terms jsonb NOT NULL
);


ALTER TABLE public.link_policies OWNER TO talon;

--
-- Name: links_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.links ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.links_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: media_cache; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.media_cache (
    key text NOT NULL,
    kind text NOT NULL,
    file_id text NOT NULL,
    caption text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    used_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT media_cache_kind_check CHECK ((kind = ANY (ARRAY['video'::text, 'audio'::text, 'document'::text])))
);


ALTER TABLE public.media_cache OWNER TO talon;

--
-- Name: media_fetches; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.media_fetches (
    id bigint NOT NULL,
    wanted jsonb NOT NULL,
    key text GENERATED ALWAYS AS ((wanted ->> 'key'::text)) STORED NOT NULL,
    queue text GENERATED ALWAYS AS ((wanted ->> 'queue'::text)) STORED NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    job_id uuid DEFAULT gen_random_uuid() NOT NULL,
    queued boolean DEFAULT false NOT NULL,
    tries integer DEFAULT 1 NOT NULL,
    progress jsonb,
    result jsonb
);


ALTER TABLE public.media_fetches OWNER TO talon;

--
-- Name: media_fetches_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.media_fetches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.media_fetches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: media_files; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.media_files (
    document_id uuid DEFAULT gen_random_uuid() NOT NULL,
    request_id bigint NOT NULL,
    size_bytes bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


ALTER TABLE public.media_files OWNER TO talon;

--
-- Name: media_requests; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.media_requests (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    message_id bigint NOT NULL,
    wanted jsonb,
    captions boolean NOT NULL,
    fetch_id bigint,
    cancelled boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    held_until timestamp with time zone NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    status_message_id bigint,
    shown text,
    shown_at timestamp with time zone
);


ALTER TABLE public.media_requests OWNER TO talon;

--
-- Name: media_requests_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.media_requests ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.media_requests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: media_settings; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.media_settings (
    account_id bigint NOT NULL,
    quality integer NOT NULL,
    keep text NOT NULL,
    captions boolean NOT NULL,
    CONSTRAINT media_settings_keep_check CHECK ((keep = ANY (ARRAY['video'::text, 'audio'::text])))
);


ALTER TABLE public.media_settings OWNER TO talon;

--
-- Name: migrations; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.migrations (
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE public.migrations OWNER TO talon;

--
-- Name: notices; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.notices (
    id bigint NOT NULL,
    account_id bigint NOT NULL,
    kind text NOT NULL,
    document_id uuid,
    link_id bigint,
    about_account_id bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    settled_at timestamp with time zone,
    outcome text,
    CONSTRAINT notices_kind_check CHECK ((kind = ANY (ARRAY['document'::text, 'link-used'::text, 'reissue-limit'::text, 'reminder'::text, 'stuck'::text]))),
    CONSTRAINT notices_outcome_check CHECK ((outcome = ANY (ARRAY['sent'::text, 'blocked'::text, 'dropped'::text, 'failed'::text])))
);


ALTER TABLE public.notices OWNER TO talon;

--
-- Name: notices_id_seq; Type: SEQUENCE; Schema: public; Owner: talon
--

ALTER TABLE public.notices ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pause; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.pause (
    only_row boolean DEFAULT true NOT NULL,
    since timestamp with time zone DEFAULT now() NOT NULL,
    backup_at timestamp with time zone NOT NULL,
    undone jsonb,
    held_keys uuid[] DEFAULT '{}'::uuid[] NOT NULL,
    CONSTRAINT pause_only_row_check CHECK (only_row)
);


ALTER TABLE public.pause OWNER TO talon;

--
-- Name: reminder_days; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.reminder_days (
    day date NOT NULL
);


ALTER TABLE public.reminder_days OWNER TO talon;

--
-- Name: rights; Type: VIEW; Schema: public; Owner: talon
--

CREATE VIEW public.rights AS
 SELECT bindings.account_id,
    documents.id AS document_id
   FROM (public.documents
     JOIN public.bindings USING (client_id))
  WHERE (documents.recalled_at IS NULL)
UNION ALL
 SELECT documents.account_id,
    documents.id AS document_id
   FROM public.documents
  WHERE ((documents.account_id IS NOT NULL) AND (documents.recalled_at IS NULL));


ALTER TABLE public.rights OWNER TO talon;

--
-- Name: sessions; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.sessions (
    secret_hash bytea NOT NULL,
    staff_id uuid NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);


ALTER TABLE public.sessions OWNER TO talon;

--
-- Name: sign_in_links; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.sign_in_links (
    staff_id uuid NOT NULL,
    secret_hash bytea NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


ALTER TABLE public.sign_in_links OWNER TO talon;

--
-- Name: staff; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.staff (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    account_id bigint,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    removed_at timestamp with time zone,
    language text,
    CONSTRAINT staff_language_check CHECK ((language = ANY (ARRAY['en'::text, 'ru'::text]))),
    CONSTRAINT staff_role_check CHECK ((role = ANY (ARRAY['admin'::text, 'sender'::text, 'viewer'::text])))
);


ALTER TABLE public.staff OWNER TO talon;

--
-- Name: webhook; Type: TABLE; Schema: public; Owner: talon
--

CREATE TABLE public.webhook (
    only_row boolean DEFAULT true NOT NULL,
    wanted boolean DEFAULT true NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    failure text,
    next_try_at timestamp with time zone DEFAULT now() NOT NULL,
    set_at timestamp with time zone,
    url text,
    allowed_updates text[],
    has_certificate boolean,
    settings_hash text,
    CONSTRAINT webhook_check CHECK ((num_nulls(set_at, url, allowed_updates, has_certificate, settings_hash) = ANY (ARRAY[0, 5]))),
    CONSTRAINT webhook_only_row_check CHECK (only_row)
);


ALTER TABLE public.webhook OWNER TO talon;

--
-- Data for Name: accounts; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.accounts (id, telegram_id, name, username, telegram_language, chosen_language, blocked_at, created_at) FROM stdin;
1	7001	User 7001	\N	\N	\N	\N	2027-01-02 08:52:58.754762+00
2	7002	User 7002	\N	ru	\N	\N	2027-01-02 08:52:58.865089+00
3	7003	User 7003	\N	ru	\N	\N	2027-01-02 08:52:58.884696+00
4	7004	User 7004	\N	en	\N	\N	2027-01-02 08:52:58.899517+00
5	7005	User 7005	\N	en	\N	\N	2027-01-02 08:52:58.916873+00
\.


--
-- Data for Name: api_keys; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.api_keys (id, name, role, key_hash, created_at, revoked_at) FROM stdin;
1172708b-5f24-494c-908d-74a512dd2be0	demo	admin	\\xb0a5d6086ce9fe5e85db6cd10cd89e9f71672815677b312acdce31f637b5af52	2027-01-02 08:52:58.669484+00	\N
c1b6cd4d-a67e-4981-aded-8df9a5d2b368	Reports	viewer	\\x5bcf4a202f99b84f3beb1a1de95ff5554898c50348bf492fc8fecdae22e76d61	2027-01-02 08:52:58.831347+00	\N
7ddaf931-8b65-4657-9997-e7dbe9f515fd	Бухгалтерия	sender	\\xd6bb06a0774d35059e13f81a62c2b0d878477d15f3d07e50ada6e8f964e356f3	2027-01-02 08:52:58.837046+00	\N
2bb355b1-8b29-4a7d-b9bd-9a84c879f7cb	Old laptop	admin	\\x3ebac59d3c792538de349ce2b755bbe905c3832dec76ed878dbbf4c80fdf90da	2027-01-02 08:52:58.84046+00	2027-01-02 08:52:58.843377+00
\.


--
-- Data for Name: appliance; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.appliance (only_row, id, created_at) FROM stdin;
t	1c0d6e01-53d5-4d10-8596-799fddfba43c	2027-01-02 08:52:57.369736+00
\.


--
-- Data for Name: attempts; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.attempts (secret_hash, id, link_id, network) FROM stdin;
\\xc03341b100a2cef3014a51ddc5205c62c9ecea4ef2087d6aa2dbfce2fecd4f89	e77c3f0c-4006-4d8f-a3a4-de099d6265b7	1	127.0.0.0/24
\\xe91ef921e18a9091c95fbc15ca7ae2ada7d16c2b18f6ea29d7a8311095cdaadb	41064aa6-004f-48fc-9931-91e49430b2a6	3	127.0.0.0/24
\.


--
-- Data for Name: backup_runs; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.backup_runs (id, kind, state, asked_by, new_repository, created_at, started_at, ended_at, repository, snapshot, documents, failure, removed) FROM stdin;
1	backup	succeeded	key:1172708b-5f24-494c-908d-74a512dd2be0	f	2027-01-02 08:53:16.238539+00	2027-01-02 08:53:16.426525+00	2027-01-02 08:53:21.261078+00	25bf8e1a2393f110	0c746162	10	\N	f
\.


--
-- Data for Name: batch_files; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.batch_files (batch_id, number, client_id, name, search_name, media_type, size_bytes, sha256, namesake_id, replaces, document_id, wrapped_key) FROM stdin;
a009f273-6a2a-4789-ac89-7bf09f500026	2	fdd48322-778f-4ac1-b7ec-8ff57e43549d	Reçu 4.pdf	reçu 4.pdf	application/pdf	25	\\x709aa15a5bfbe54360cced33056032b306d9342fca3c8e2a01467b7bf40f22d3	\N	f	\N	\N
a009f273-6a2a-4789-ac89-7bf09f500026	3	da78a1f6-3f13-4ede-899c-62fdb4d4a935	invoice 4.pdf	invoice 4.pdf	application/pdf	27	\\x33458bb6441ce43996df672cc3a7bed4b1cc2555ab964e89df547a5768188866	\N	f	\N	\N
a009f273-6a2a-4789-ac89-7bf09f500026	0	8c396c1d-722f-4afb-b8ad-46ff4b289e40	Акт 4.pdf	акт 4.pdf	application/pdf	26	\\x68aa33123bbb957acd0b88658c7fcd789f68cbc6a9ea5869b3aa93e784154b9c	\N	f	b8543d40-a430-497c-b4c6-746819150f85	\\x01c4675829168fa3d73a06d56cf8f1b547aee635261201fb2114d59f7148de2ec3609f348c0dd2c428992f87cedd156e1b4cfaa67dce5d3712f43f2a33f089ac8d6f89730b
a009f273-6a2a-4789-ac89-7bf09f500026	1	8c396c1d-722f-4afb-b8ad-46ff4b289e40	Акт 4.pdf.sig	акт 4.pdf.sig	application/pgp-signature	30	\\x536d89c540c24d8fa6785b8581102c0bc96704fce8d390bb610764b3fb3c86ec	\N	f	45fb56a3-feae-4c58-8884-55a5e6af9766	\\x01c4675829168fa3d750963fe5535df740ebd7e9f5bbf3cddf9dece75f1aa732c8af1a6388fc9db1b526f1870d7965caca17a868fae849baa922cd644471b7f262eff9f26d
\.


--
-- Data for Name: batches; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.batches (id, name, state, fingerprint, planned, held, created_by, created_at, sent_by, release_at, ended_at) FROM stdin;
58617043-6486-4041-b4a2-1ae40e9a4e9a	Март	released	\\x11171f68e4cd7c549f929607be83823341c6147edfbe242e8dd969c655bdfa73	4	1	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.98971+00	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:53:00.006365+00	\N
a009f273-6a2a-4789-ac89-7bf09f500026	Апрель	open	\\xb67bea0b72da883d91922c9e86893a671ca2bc9a90d598ede36c533799f0b583	4	0	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:53:00.367145+00	\N	\N	\N
\.


--
-- Data for Name: bindings; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.bindings (account_id, client_id, invitation_id, created_at) FROM stdin;
2	8c396c1d-722f-4afb-b8ad-46ff4b289e40	348512b0-daf7-4054-b160-acd125906358	2027-01-02 08:52:58.866107+00
3	8c396c1d-722f-4afb-b8ad-46ff4b289e40	aac586df-e989-4e5d-9d26-cff1113f03df	2027-01-02 08:52:58.885202+00
4	fdd48322-778f-4ac1-b7ec-8ff57e43549d	4d1e5bfd-8230-432e-b0eb-b0739bca7d39	2027-01-02 08:52:58.900274+00
\.


--
-- Data for Name: board; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.board (document_id, client_id, batch_id, created_at, stage, stage_at, obstacle, collected_at, reminded_at, exhausted_at, chased, ran_out_at, staff_told) FROM stdin;
8a52098a-2417-4c3e-9e1d-25131ebc657a	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	2027-01-02 08:52:58.94813+00	notified	2027-01-02 08:52:59.059008+00	\N	\N	\N	\N	t	\N	f
f7299a4b-9d95-45d1-b990-258ba393f234	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	2027-01-02 08:52:58.952826+00	superseded	2027-01-02 08:52:58.961263+00	\N	\N	\N	\N	t	\N	f
8a66ad84-4ded-4d39-b5a7-53312a3d7df8	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	2027-01-02 08:52:58.967579+00	recalled	2027-01-02 08:52:58.972051+00	\N	\N	\N	\N	t	\N	f
daaf27a3-0110-4f7f-9a07-e452de7dddc5	8c396c1d-722f-4afb-b8ad-46ff4b289e40	58617043-6486-4041-b4a2-1ae40e9a4e9a	2027-01-02 08:53:00.222956+00	notified	2027-01-02 08:53:00.260573+00	\N	\N	\N	\N	t	\N	f
b08d7d2d-7afc-43b1-8afb-b7ec250c6973	8c396c1d-722f-4afb-b8ad-46ff4b289e40	58617043-6486-4041-b4a2-1ae40e9a4e9a	2027-01-02 08:53:00.222956+00	notified	2027-01-02 08:53:00.26065+00	\N	\N	\N	\N	t	\N	f
a5bda355-f6b8-46f0-9d05-4686b4d952d9	fdd48322-778f-4ac1-b7ec-8ff57e43549d	58617043-6486-4041-b4a2-1ae40e9a4e9a	2027-01-02 08:53:00.222956+00	notified	2027-01-02 08:53:00.2611+00	\N	\N	\N	\N	t	\N	f
50a1856f-1325-4791-a0e1-92e6191c7353	da78a1f6-3f13-4ede-899c-62fdb4d4a935	58617043-6486-4041-b4a2-1ae40e9a4e9a	2027-01-02 08:53:00.222956+00	no-account	2027-01-02 08:53:00.222956+00	no-account	\N	\N	\N	t	\N	f
f941c07c-837b-4b62-9e94-666d4b4525d9	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	2027-01-02 08:52:58.941077+00	confirmed	2027-01-02 08:53:00.502216+00	\N	2027-01-02 08:53:00.490084+00	\N	\N	t	\N	f
16325dc0-c7ad-4661-a973-2524a3f898c4	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	2027-01-02 08:52:58.957861+00	issued	2027-01-02 08:53:00.543697+00	\N	\N	\N	\N	t	\N	f
2d9f58f4-e527-4edb-89af-6f9ae0a3d227	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	2027-01-02 08:52:58.977605+00	issued	2027-01-02 08:53:00.578225+00	\N	\N	\N	\N	t	\N	f
\.


--
-- Data for Name: board_changes; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.board_changes (document_id, client_id) FROM stdin;
\.


--
-- Data for Name: board_counts; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.board_counts (day, stage, count) FROM stdin;
2027-01-02 00:00:00+00	no-account	1
2027-01-02 00:00:00+00	recalled	1
2027-01-02 00:00:00+00	superseded	1
2027-01-02 00:00:00+00	notified	4
2027-01-02 00:00:00+00	confirmed	1
2027-01-02 00:00:00+00	issued	2
\.


--
-- Data for Name: clients; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.clients (id, code, name, created_at) FROM stdin;
8c396c1d-722f-4afb-b8ad-46ff4b289e40	0012	ООО «Ромашка-Пример»	2027-01-02 08:52:58.846779+00
fdd48322-778f-4ac1-b7ec-8ff57e43549d	0034	Café Exemple	2027-01-02 08:52:58.851426+00
da78a1f6-3f13-4ede-899c-62fdb4d4a935	0056	Example Newcomer	2027-01-02 08:52:58.85497+00
\.


--
-- Data for Name: confirmations; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.confirmations (document_id, account_id, confirmed_at) FROM stdin;
f941c07c-837b-4b62-9e94-666d4b4525d9	2	2027-01-02 08:53:00.495472+00
\.


--
-- Data for Name: documents; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.documents (id, client_id, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, created_at, recalled_at, batch_id, superseded_by, deleted_at) FROM stdin;
f941c07c-837b-4b62-9e94-666d4b4525d9	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	Договор №7.pdf	договор no7.pdf	application/pdf	32	\\x929945f17892ac13fe40f04ded3838b96ac639f63f87e3c3d19a3f8727e1dde8	\\x01c4675829168fa3d733685584f3f978aa547ccabd2d0b1ebfc9f9baf3446601f49d7ccfef9c089bfeb3e3102e4a009350fa1d05600aabd59941cee48e964587d8e0a8653e	2027-01-02 08:52:58.941077+00	\N	\N	\N	\N
8a52098a-2417-4c3e-9e1d-25131ebc657a	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	Договор №7.pdf.sig	договор no7.pdf.sig	application/pgp-signature	36	\\xbec03570e742c036af5883b4e1ee3fce84614e37c91a304d95d5d75521a4f1e8	\\x01c4675829168fa3d7d3e8101dabdba1634fb76529ba92c5ab7f11717000d06915ed802b9054726ac126bd1a9b307e9085de0ecdfe09447791ed9a161592e8a6c2bc72478d	2027-01-02 08:52:58.94813+00	\N	\N	\N	\N
16325dc0-c7ad-4661-a973-2524a3f898c4	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	Relevé été.pdf	relevé été.pdf	application/pdf	9	\\xeae618cf3750c786ac4fcbc857f058c71e94cef91c964c587a3487258fd0510a	\\x01c4675829168fa3d744bb37ccf8e6cc904a8b92c4cc19c8a7ba15de75b7ff11cd7f78176d5f004fa7ddb73e3a6174309188afbaf8f10d99893904fe45954cede82f815d98	2027-01-02 08:52:58.957861+00	\N	\N	\N	\N
f7299a4b-9d95-45d1-b990-258ba393f234	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	Relevé été.pdf	relevé été.pdf	application/pdf	26	\\xbbffd67936bc5b7a82bc17e5cb92530a2e10db1824863f14595b33d9b4de5bf4	\\x01c4675829168fa3d73d9cef7218fb615d3d11658a0e9bc3f9fad26cad8075147fa88d4062a6b89c2df16c7f5f3e3d2322dc043aa75e19e0aff8a0a14692d9e1fe2b020336	2027-01-02 08:52:58.952826+00	2027-01-02 08:52:58.957861+00	\N	16325dc0-c7ad-4661-a973-2524a3f898c4	\N
8a66ad84-4ded-4d39-b5a7-53312a3d7df8	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	recalled.txt	recalled.txt	text/plain	21	\\x63156034e413ffdc6e42e65ec4bab3275730a669d30a2c970cf862a3a4b019e8	\\x01c4675829168fa3d779e7dc8ddb2ba551ec02d2b3a7874701d5fa694cad6ca916c48b92d376edb5949cb4318330b39ae58630754459ca019c0925e1f8122446519bf00950	2027-01-02 08:52:58.967579+00	2027-01-02 08:52:58.971244+00	\N	\N	\N
2d9f58f4-e527-4edb-89af-6f9ae0a3d227	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	Годовой отчёт.txt	годовой отчет.txt	text/plain	70000	\\x5122c4518633e6098663b2615de0f6bf22e366c032fe493c69d9517fa63c0b78	\\x01c4675829168fa3d78f19b99c337b058c9656cb042c1f7b4a940a6f855a9a6ea2e1b66e566eb1d40cdbcd1c86e2ecea15f7d76648999615473ea113017803aef211e7392a	2027-01-02 08:52:58.977605+00	\N	\N	\N	\N
daaf27a3-0110-4f7f-9a07-e452de7dddc5	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	Счёт 3.pdf	счет 3.pdf	application/pdf	28	\\xb551d04520978b5b3ffc556bd82eaa34f503a6fad03bcae7cbe5f37545ed2e18	\\x01c4675829168fa3d7a8fbdfe6d3cd9347d71185bfc4e47bbca1d9eb9fe01c452b3c77dd347cc5df094d19b0f9499480e092e71c881fb66630ee5f7aef4615b623658150c4	2027-01-02 08:53:00.222956+00	\N	58617043-6486-4041-b4a2-1ae40e9a4e9a	\N	\N
b08d7d2d-7afc-43b1-8afb-b7ec250c6973	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	Счёт 3.pdf.sig	счет 3.pdf.sig	application/pgp-signature	32	\\xb2afdb1c384866148850176356f3c0d9e70b4de59dc2b15dba33b95a31f423da	\\x01c4675829168fa3d70be54504d1313c85cbca9243468065e6dad082d960a5fd1669a0a5ad2251376f60f95cd5ff30640ab6e2d970e511209f917162fde588b7ed97ea7a49	2027-01-02 08:53:00.222956+00	\N	58617043-6486-4041-b4a2-1ae40e9a4e9a	\N	\N
a5bda355-f6b8-46f0-9d05-4686b4d952d9	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	Facture 3.pdf	facture 3.pdf	application/pdf	27	\\xc29cc43e466ccdf4c1cdf7f7ed7cf6ea8f0af2e96fe599d85b9cc211e0dfd622	\\x01c4675829168fa3d73917901e42c8c4b2ceb3aca2067f2491264aef247066350d549b19e2f4d86890c80a9fb5f27e738e7e4fd605aaab25725a347e99522d8349000a2e5b	2027-01-02 08:53:00.222956+00	\N	58617043-6486-4041-b4a2-1ae40e9a4e9a	\N	\N
50a1856f-1325-4791-a0e1-92e6191c7353	da78a1f6-3f13-4ede-899c-62fdb4d4a935	\N	act.pdf	act.pdf	application/pdf	21	\\x4a37bc5ed8036d1ecd69bbb9423ceb97735b86611c55b749fba6252ae94a49aa	\\x01c4675829168fa3d7b2f8891fc9eca8ab8f78112940e1afecac6f0f5e8710c7eac99ad83132fefbc166a642157def6724b6b4e637a65a5e7911f38bf042b38612f81e633b	2027-01-02 08:53:00.222956+00	\N	58617043-6486-4041-b4a2-1ae40e9a4e9a	\N	\N
\.


--
-- Data for Name: drafts; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.drafts (id, staff_id, message_id, file_id, name, media_type, size_bytes, client_id, sent, expires_at) FROM stdin;
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.events (id, at, type, client_id, account_id, document_id, link_id, attempt_id, token_prefix, policy_hash, actor, address, user_agent, bytes, reason, details) FROM stdin;
1	2027-01-02 08:52:58.44583+00	webhook-set	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{"url": "http://127.0.0.1:17711/telegram/webhook", "hasCertificate": false}
2	2027-01-02 08:52:58.67286+00	key-added	\N	\N	\N	\N	\N	\N	\N	host	\N	\N	\N	\N	{"role": "admin", "keyId": "1172708b-5f24-494c-908d-74a512dd2be0"}
3	2027-01-02 08:52:58.732951+00	staff-added	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"role": "admin", "staffId": "8b1c81f4-5a32-4d86-9555-294ea224fbd8"}
4	2027-01-02 08:52:58.736176+00	invited	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"staffId": "8b1c81f4-5a32-4d86-9555-294ea224fbd8", "expiresAt": "2027-01-03T08:52:58.729Z", "invitationId": "7e007a3e-f60e-4631-a217-404e53c4a4bc"}
5	2027-01-02 08:52:58.762463+00	bound	\N	1	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{"staffId": "8b1c81f4-5a32-4d86-9555-294ea224fbd8", "invitationId": "7e007a3e-f60e-4631-a217-404e53c4a4bc"}
6	2027-01-02 08:52:58.77639+00	staff-added	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"role": "sender", "staffId": "8c69af75-288e-4cd1-8318-68d91ae98667"}
7	2027-01-02 08:52:58.783241+00	invited	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"staffId": "8c69af75-288e-4cd1-8318-68d91ae98667", "expiresAt": "2027-01-03T08:52:58.775Z", "invitationId": "d0bf8990-9aad-4d79-a6a6-0af980790c0e"}
8	2027-01-02 08:52:58.788654+00	staff-removed	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"staffId": "8c69af75-288e-4cd1-8318-68d91ae98667"}
9	2027-01-02 08:52:58.797881+00	staff-added	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"role": "viewer", "staffId": "ad5056cf-3a67-461e-93a8-c19acef15f52"}
10	2027-01-02 08:52:58.800391+00	invited	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"staffId": "ad5056cf-3a67-461e-93a8-c19acef15f52", "expiresAt": "2027-01-03T08:52:58.791Z", "invitationId": "9b7f6b3e-c5a1-4a6c-b2ae-56d605785c34"}
11	2027-01-02 08:52:58.804816+00	sign-in-offered	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"staffId": "ad5056cf-3a67-461e-93a8-c19acef15f52"}
12	2027-01-02 08:52:58.815116+00	signed-in	\N	\N	\N	\N	\N	\N	\N	staff:ad5056cf-3a67-461e-93a8-c19acef15f52	127.0.0.1	node	\N	\N	\N
13	2027-01-02 08:52:58.832352+00	key-added	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"role": "viewer", "keyId": "c1b6cd4d-a67e-4981-aded-8df9a5d2b368"}
14	2027-01-02 08:52:58.837959+00	key-added	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"role": "sender", "keyId": "7ddaf931-8b65-4657-9997-e7dbe9f515fd"}
15	2027-01-02 08:52:58.841006+00	key-added	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"role": "admin", "keyId": "2bb355b1-8b29-4a7d-b9bd-9a84c879f7cb"}
16	2027-01-02 08:52:58.844307+00	key-revoked	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"keyId": "2bb355b1-8b29-4a7d-b9bd-9a84c879f7cb"}
17	2027-01-02 08:52:58.848902+00	client-added	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	\N
18	2027-01-02 08:52:58.852225+00	client-added	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	\N
19	2027-01-02 08:52:58.856656+00	client-added	da78a1f6-3f13-4ede-899c-62fdb4d4a935	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	\N
20	2027-01-02 08:52:58.860151+00	invited	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"expiresAt": "2027-01-09T08:52:58.859Z", "invitationId": "348512b0-daf7-4054-b160-acd125906358"}
21	2027-01-02 08:52:58.870662+00	bound	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{"invitationId": "348512b0-daf7-4054-b160-acd125906358"}
22	2027-01-02 08:52:58.881044+00	invited	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"expiresAt": "2027-01-09T08:52:58.880Z", "invitationId": "aac586df-e989-4e5d-9d26-cff1113f03df"}
23	2027-01-02 08:52:58.88737+00	bound	8c396c1d-722f-4afb-b8ad-46ff4b289e40	3	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{"invitationId": "aac586df-e989-4e5d-9d26-cff1113f03df"}
24	2027-01-02 08:52:58.896389+00	invited	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"expiresAt": "2027-01-09T08:52:58.894Z", "invitationId": "4d1e5bfd-8230-432e-b0eb-b0739bca7d39"}
25	2027-01-02 08:52:58.903742+00	bound	fdd48322-778f-4ac1-b7ec-8ff57e43549d	4	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{"invitationId": "4d1e5bfd-8230-432e-b0eb-b0739bca7d39"}
26	2027-01-02 08:52:58.913441+00	invited	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"expiresAt": "2027-01-09T08:52:58.912Z", "invitationId": "744ca448-e565-4b8b-9363-189798c7f0c1"}
27	2027-01-02 08:52:58.920704+00	bound	fdd48322-778f-4ac1-b7ec-8ff57e43549d	5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	{"invitationId": "744ca448-e565-4b8b-9363-189798c7f0c1"}
28	2027-01-02 08:52:58.930828+00	unbound	fdd48322-778f-4ac1-b7ec-8ff57e43549d	5	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	\N
29	2027-01-02 08:52:58.935059+00	invited	da78a1f6-3f13-4ede-899c-62fdb4d4a935	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"expiresAt": "2027-01-09T08:52:58.934Z", "invitationId": "c984bc45-ab9a-4e9d-a5aa-61a66838c6fa"}
30	2027-01-02 08:52:58.942515+00	document-added	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	f941c07c-837b-4b62-9e94-666d4b4525d9	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	32	\N	\N
31	2027-01-02 08:52:58.949046+00	document-added	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	8a52098a-2417-4c3e-9e1d-25131ebc657a	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	36	\N	\N
32	2027-01-02 08:52:58.953741+00	document-added	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	f7299a4b-9d95-45d1-b990-258ba393f234	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	26	\N	\N
33	2027-01-02 08:52:58.959233+00	document-added	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	16325dc0-c7ad-4661-a973-2524a3f898c4	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	9	\N	\N
34	2027-01-02 08:52:58.961263+00	recalled	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	f7299a4b-9d95-45d1-b990-258ba393f234	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	superseded	{"supersededBy": "16325dc0-c7ad-4661-a973-2524a3f898c4"}
35	2027-01-02 08:52:58.968678+00	document-added	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	8a66ad84-4ded-4d39-b5a7-53312a3d7df8	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	21	\N	\N
36	2027-01-02 08:52:58.972051+00	recalled	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	8a66ad84-4ded-4d39-b5a7-53312a3d7df8	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	\N
37	2027-01-02 08:52:58.977869+00	document-added	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	70000	\N	\N
38	2027-01-02 08:52:59.007688+00	batch-sent	\N	\N	\N	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	127.0.0.1	node	\N	\N	{"files": 4, "batchId": "58617043-6486-4041-b4a2-1ae40e9a4e9a"}
39	2027-01-02 08:52:59.058912+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	f941c07c-837b-4b62-9e94-666d4b4525d9	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
40	2027-01-02 08:52:59.059008+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	8a52098a-2417-4c3e-9e1d-25131ebc657a	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
41	2027-01-02 08:52:59.059013+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
42	2027-01-02 08:52:59.06212+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	3	f941c07c-837b-4b62-9e94-666d4b4525d9	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
43	2027-01-02 08:52:59.062147+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	3	8a52098a-2417-4c3e-9e1d-25131ebc657a	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
44	2027-01-02 08:52:59.062152+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	3	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
45	2027-01-02 08:52:59.062593+00	notified	fdd48322-778f-4ac1-b7ec-8ff57e43549d	4	16325dc0-c7ad-4661-a973-2524a3f898c4	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
46	2027-01-02 08:53:00.224221+00	document-added	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	daaf27a3-0110-4f7f-9a07-e452de7dddc5	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	\N	\N	28	\N	{"batchId": "58617043-6486-4041-b4a2-1ae40e9a4e9a"}
47	2027-01-02 08:53:00.224249+00	document-added	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	b08d7d2d-7afc-43b1-8afb-b7ec250c6973	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	\N	\N	32	\N	{"batchId": "58617043-6486-4041-b4a2-1ae40e9a4e9a"}
48	2027-01-02 08:53:00.224254+00	document-added	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	a5bda355-f6b8-46f0-9d05-4686b4d952d9	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	\N	\N	27	\N	{"batchId": "58617043-6486-4041-b4a2-1ae40e9a4e9a"}
49	2027-01-02 08:53:00.224362+00	document-added	da78a1f6-3f13-4ede-899c-62fdb4d4a935	\N	50a1856f-1325-4791-a0e1-92e6191c7353	\N	\N	\N	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	\N	\N	21	\N	{"batchId": "58617043-6486-4041-b4a2-1ae40e9a4e9a"}
50	2027-01-02 08:53:00.260573+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	daaf27a3-0110-4f7f-9a07-e452de7dddc5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
51	2027-01-02 08:53:00.26065+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	b08d7d2d-7afc-43b1-8afb-b7ec250c6973	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
60	2027-01-02 08:53:00.543697+00	issued	fdd48322-778f-4ac1-b7ec-8ff57e43549d	4	16325dc0-c7ad-4661-a973-2524a3f898c4	2	\N	97a2712e	fef1bbac15f14724	\N	\N	\N	\N	\N	{"expiresAt": "2027-01-04T08:53:00.542Z", "previousLink": null}
52	2027-01-02 08:53:00.2611+00	notified	fdd48322-778f-4ac1-b7ec-8ff57e43549d	4	a5bda355-f6b8-46f0-9d05-4686b4d952d9	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
53	2027-01-02 08:53:00.262455+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	3	daaf27a3-0110-4f7f-9a07-e452de7dddc5	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
54	2027-01-02 08:53:00.262519+00	notified	8c396c1d-722f-4afb-b8ad-46ff4b289e40	3	b08d7d2d-7afc-43b1-8afb-b7ec250c6973	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N
55	2027-01-02 08:53:00.424903+00	issued	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	f941c07c-837b-4b62-9e94-666d4b4525d9	1	\N	758184eb	fef1bbac15f14724	\N	\N	\N	\N	\N	{"expiresAt": "2027-01-04T08:53:00.418Z", "previousLink": null}
56	2027-01-02 08:53:00.471219+00	claimed	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	f941c07c-837b-4b62-9e94-666d4b4525d9	1	e77c3f0c-4006-4d8f-a3a4-de099d6265b7	758184eb	fef1bbac15f14724	\N	127.0.0.1	\N	\N	\N	\N
57	2027-01-02 08:53:00.486192+00	spent	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	f941c07c-837b-4b62-9e94-666d4b4525d9	1	e77c3f0c-4006-4d8f-a3a4-de099d6265b7	758184eb	fef1bbac15f14724	\N	127.0.0.1	\N	\N	\N	\N
58	2027-01-02 08:53:00.490084+00	sent	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	f941c07c-837b-4b62-9e94-666d4b4525d9	1	e77c3f0c-4006-4d8f-a3a4-de099d6265b7	758184eb	fef1bbac15f14724	\N	127.0.0.1	\N	32	\N	\N
59	2027-01-02 08:53:00.502216+00	confirmed	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	f941c07c-837b-4b62-9e94-666d4b4525d9	1	e77c3f0c-4006-4d8f-a3a4-de099d6265b7	758184eb	fef1bbac15f14724	\N	\N	\N	\N	\N	\N
62	2027-01-02 08:53:00.597223+00	claimed	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	3	41064aa6-004f-48fc-9931-91e49430b2a6	31985d97	fef1bbac15f14724	\N	127.0.0.1	\N	\N	\N	\N
63	2027-01-02 08:53:16.044825+00	interrupted	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	3	41064aa6-004f-48fc-9931-91e49430b2a6	31985d97	fef1bbac15f14724	\N	\N	\N	35000	lease-lapsed	\N
61	2027-01-02 08:53:00.578225+00	issued	8c396c1d-722f-4afb-b8ad-46ff4b289e40	2	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	3	\N	31985d97	fef1bbac15f14724	\N	\N	\N	\N	\N	{"expiresAt": "2027-01-04T08:53:00.573Z", "previousLink": null}
\.


--
-- Data for Name: file_removals; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.file_removals (document_id) FROM stdin;
\.


--
-- Data for Name: idempotency_keys; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.idempotency_keys (key_hash, request_hash, answer, expires_at) FROM stdin;
\\x49af42a02ce915217413aa232ae4254232aad5c45cc7107de35094ec99023de5	\\xdf612d2829d7e3819bb39360907c9139826e1e062ba1fabb23a037513de6e8d2	{"body":{"id":"da78a1f6-3f13-4ede-899c-62fdb4d4a935","code":"0056","name":"Example Newcomer","createdAt":"2027-01-02T08:52:58.854Z"}}	2027-01-03 08:52:58.85497+00
\.


--
-- Data for Name: invitation_guesses; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.invitation_guesses (account_id, update_id, at) FROM stdin;
\.


--
-- Data for Name: invitations; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.invitations (id, code_hash, client_id, staff_id, created_by, created_at, expires_at, used_by, used_at) FROM stdin;
7e007a3e-f60e-4631-a217-404e53c4a4bc	\\x7dd3a80e905792abc8d46dc2d4cdcd62632c1bfa4e89311be19c443ade71a944	\N	8b1c81f4-5a32-4d86-9555-294ea224fbd8	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.729329+00	2027-01-03 08:52:58.729329+00	1	2027-01-02 08:52:58.756913+00
d0bf8990-9aad-4d79-a6a6-0af980790c0e	\\x8d7eba17838eb362f24d3e123b0011170444ec54bdea9486e908ad1d3503cd83	\N	8c69af75-288e-4cd1-8318-68d91ae98667	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.77518+00	2027-01-02 08:52:58.787023+00	\N	\N
9b7f6b3e-c5a1-4a6c-b2ae-56d605785c34	\\x78b6c6b07047376a4d080091f9a8006e33e6134ca3c93d15edd4d71f52df0552	\N	ad5056cf-3a67-461e-93a8-c19acef15f52	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.791925+00	2027-01-03 08:52:58.791925+00	\N	\N
348512b0-daf7-4054-b160-acd125906358	\\x09f230bb1f58f136ac5a48a0b8b0a311ac13f71306f6b2b51cdea2798b12d2e5	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.859302+00	2027-01-09 08:52:58.859302+00	2	2027-01-02 08:52:58.866107+00
aac586df-e989-4e5d-9d26-cff1113f03df	\\x4269199afdb6bbc82c3a16438d42509f1bfdead1eaf0f81fef888992453392a2	8c396c1d-722f-4afb-b8ad-46ff4b289e40	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.880104+00	2027-01-09 08:52:58.880104+00	3	2027-01-02 08:52:58.885202+00
4d1e5bfd-8230-432e-b0eb-b0739bca7d39	\\x772923b1d8ea792bdb85032e2a29596bd1060cbc0221f9a2f89f6d84c640bf9e	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.894041+00	2027-01-09 08:52:58.894041+00	4	2027-01-02 08:52:58.900274+00
744ca448-e565-4b8b-9363-189798c7f0c1	\\xece04a3811de05d4191754c673ee87184bb7cd26933889efd1eaa3abc65fbb25	fdd48322-778f-4ac1-b7ec-8ff57e43549d	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.912229+00	2027-01-09 08:52:58.912229+00	5	2027-01-02 08:52:58.917572+00
c984bc45-ab9a-4e9d-a5aa-61a66838c6fa	\\xbfb36e20e7eaeaf12d7073185e7c21bfd64d84147a2702f5875ca9dcc25cad2c	da78a1f6-3f13-4ede-899c-62fdb4d4a935	\N	key:1172708b-5f24-494c-908d-74a512dd2be0	2027-01-02 08:52:58.934226+00	2027-01-09 08:52:58.934226+00	\N	\N
\.


--
-- Data for Name: link_policies; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.link_policies (hash, terms) FROM stdin;
fef1bbac15f14724	{"ttlMs": 172800000, "leaseMs": 15000, "retryCap": 3, "reissueCount": 5, "settleRepeats": 1, "budgetRequests": 64, "settleWindowMs": 300000, "budgetPlusBytes": 16777216, "budgetTimesSize": 4, "reissueWindowMs": 3600000}
\.


--
-- Data for Name: links; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.links (id, token_hash, account_id, document_id, previous_id, policy_hash, issued_at, expires_at, request_key, counted, message, message_id, revoked_at, revoked_reason, version, state, returns, spent_at, sent_at, attempt, refusals, lease_until, leased) FROM stdin;
1	\\x758184eb57b6b0e5fd1c38353b81aedabbe38b367c8638fc13040e303e9a15da	2	f941c07c-837b-4b62-9e94-666d4b4525d9	\N	fef1bbac15f14724	2027-01-02 08:53:00.406047+00	2027-01-04 08:53:00.418+00	tap:22	f	delivered	24	\N	\N	3	spent	0	2027-01-02 08:53:00.477+00	2027-01-02 08:53:00.481+00	{"id":"e77c3f0c-4006-4d8f-a3a4-de099d6265b7","secretHash":"c03341b100a2cef3014a51ddc5205c62c9ecea4ef2087d6aa2dbfce2fecd4f89","network":"127.0.0.0/24","leaseUntil":1798879995457,"streams":[],"written":[[0,32]],"bytes":32,"requests":1,"copied":true,"repeats":0,"broken":false,"charged":false,"failed":false}	{}	\N	f
2	\\x97a2712ed8fcceb5f2162c50d2be9495e29ecee04769b6b97f74b88a89e397a3	4	16325dc0-c7ad-4661-a973-2524a3f898c4	\N	fef1bbac15f14724	2027-01-02 08:53:00.530013+00	2027-01-04 08:53:00.542+00	tap:27	f	delivered	29	\N	\N	0	free	0	\N	\N	\N	{}	\N	f
3	\\x31985d97bb59a872e128a051542eb2193d714f2b95ee08d2185f0df0fec1a23d	2	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	\N	fef1bbac15f14724	2027-01-02 08:53:00.565523+00	2027-01-04 08:53:00.573+00	tap:30	f	delivered	32	\N	\N	4	free	1	\N	\N	{"id":"41064aa6-004f-48fc-9931-91e49430b2a6","secretHash":"e91ef921e18a9091c95fbc15ca7ae2ada7d16c2b18f6ea29d7a8311095cdaadb","network":"127.0.0.0/24","leaseUntil":1798879995603,"streams":[],"written":[[0,35000]],"bytes":35000,"requests":1,"copied":false,"repeats":0,"broken":true,"charged":true,"failed":false}	{}	\N	f
\.


--
-- Data for Name: media_cache; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.media_cache (key, kind, file_id, caption, created_at, used_at) FROM stdin;
\.


--
-- Data for Name: media_fetches; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.media_fetches (id, wanted, created_at, job_id, queued, tries, progress, result) FROM stdin;
\.


--
-- Data for Name: media_files; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.media_files (document_id, request_id, size_bytes, expires_at) FROM stdin;
\.


--
-- Data for Name: media_requests; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.media_requests (id, account_id, message_id, wanted, captions, fetch_id, cancelled, created_at, held_until, failures, status_message_id, shown, shown_at) FROM stdin;
\.


--
-- Data for Name: media_settings; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.media_settings (account_id, quality, keep, captions) FROM stdin;
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.migrations (name, applied_at) FROM stdin;
0001-roles.sql	2027-01-02 08:52:57.369736+00
0002-directory.sql	2027-01-02 08:52:57.369736+00
0003-documents.sql	2027-01-02 08:52:57.369736+00
0004-links.sql	2027-01-02 08:52:57.369736+00
0005-journal.sql	2027-01-02 08:52:57.369736+00
0006-notices.sql	2027-01-02 08:52:57.369736+00
0007-invitation-guesses.sql	2027-01-02 08:52:57.369736+00
0008-inbox-index.sql	2027-01-02 08:52:57.369736+00
0009-backups.sql	2027-01-02 08:52:57.369736+00
0010-webhook.sql	2027-01-02 08:52:57.369736+00
0011-key-rotation.sql	2027-01-02 08:52:57.369736+00
0012-canary.sql	2027-01-02 08:52:57.369736+00
0020-media.sql	2027-01-02 08:52:57.369736+00
0030-console-sessions.sql	2027-01-02 08:52:57.369736+00
0031-console-search.sql	2027-01-02 08:52:57.369736+00
0033-batches.sql	2027-01-02 08:52:57.369736+00
0036-board.sql	2027-01-02 08:52:57.369736+00
0040-idempotency-keys.sql	2027-01-02 08:52:57.369736+00
0041-drafts.sql	2027-01-02 08:52:57.369736+00
0042-retention.sql	2027-01-02 08:52:57.369736+00
0043-erasure.sql	2027-01-02 08:52:57.369736+00
0044-held-keys.sql	2027-01-02 08:52:57.369736+00
0045-board-trigger.sql	2027-01-02 08:52:57.369736+00
\.


--
-- Data for Name: notices; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.notices (id, account_id, kind, document_id, link_id, about_account_id, created_at, due_at, tries, settled_at, outcome) FROM stdin;
5	4	document	f7299a4b-9d95-45d1-b990-258ba393f234	\N	\N	2027-01-02 08:52:58.952826+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.056942+00	dropped
7	4	document	8a66ad84-4ded-4d39-b5a7-53312a3d7df8	\N	\N	2027-01-02 08:52:58.967579+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.056942+00	dropped
1	2	document	f941c07c-837b-4b62-9e94-666d4b4525d9	\N	\N	2027-01-02 08:52:58.941077+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.057329+00	sent
3	2	document	8a52098a-2417-4c3e-9e1d-25131ebc657a	\N	\N	2027-01-02 08:52:58.94813+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.057329+00	sent
8	2	document	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	\N	\N	2027-01-02 08:52:58.977605+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.057329+00	sent
2	3	document	f941c07c-837b-4b62-9e94-666d4b4525d9	\N	\N	2027-01-02 08:52:58.941077+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.060858+00	sent
4	3	document	8a52098a-2417-4c3e-9e1d-25131ebc657a	\N	\N	2027-01-02 08:52:58.94813+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.060858+00	sent
9	3	document	2d9f58f4-e527-4edb-89af-6f9ae0a3d227	\N	\N	2027-01-02 08:52:58.977605+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.060858+00	sent
6	4	document	16325dc0-c7ad-4661-a973-2524a3f898c4	\N	\N	2027-01-02 08:52:58.957861+00	2027-01-02 08:53:19.040136+00	0	2027-01-02 08:52:59.060892+00	sent
10	2	document	daaf27a3-0110-4f7f-9a07-e452de7dddc5	\N	\N	2027-01-02 08:53:00.22095+00	2027-01-02 08:53:20.247095+00	0	2027-01-02 08:53:00.257508+00	sent
12	2	document	b08d7d2d-7afc-43b1-8afb-b7ec250c6973	\N	\N	2027-01-02 08:53:00.22095+00	2027-01-02 08:53:20.247095+00	0	2027-01-02 08:53:00.257508+00	sent
14	4	document	a5bda355-f6b8-46f0-9d05-4686b4d952d9	\N	\N	2027-01-02 08:53:00.22095+00	2027-01-02 08:53:20.247095+00	0	2027-01-02 08:53:00.25755+00	sent
11	3	document	daaf27a3-0110-4f7f-9a07-e452de7dddc5	\N	\N	2027-01-02 08:53:00.22095+00	2027-01-02 08:53:20.247095+00	0	2027-01-02 08:53:00.260372+00	sent
13	3	document	b08d7d2d-7afc-43b1-8afb-b7ec250c6973	\N	\N	2027-01-02 08:53:00.22095+00	2027-01-02 08:53:20.247095+00	0	2027-01-02 08:53:00.260372+00	sent
15	2	link-used	f941c07c-837b-4b62-9e94-666d4b4525d9	1	\N	2027-01-02 08:53:00.48981+00	2027-01-02 08:53:20.549938+00	0	2027-01-02 08:53:00.562651+00	sent
\.


--
-- Data for Name: pause; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.pause (only_row, since, backup_at, undone, held_keys) FROM stdin;
\.


--
-- Data for Name: reminder_days; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.reminder_days (day) FROM stdin;
\.


--
-- Data for Name: sessions; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.sessions (secret_hash, staff_id, created_at, seen_at) FROM stdin;
\\xcda6392e794f1d9b391a4df8abf8ef6e44559896b62a77a673de469ef55d1fb4	ad5056cf-3a67-461e-93a8-c19acef15f52	2027-01-02 08:52:58.813157+00	2027-01-02 08:52:58.813157+00
\.


--
-- Data for Name: sign_in_links; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.sign_in_links (staff_id, secret_hash, expires_at) FROM stdin;
\.


--
-- Data for Name: staff; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.staff (id, name, role, account_id, created_at, removed_at, language) FROM stdin;
8b1c81f4-5a32-4d86-9555-294ea224fbd8	Анна Примерова	admin	1	2027-01-02 08:52:58.729329+00	\N	\N
8c69af75-288e-4cd1-8318-68d91ae98667	Former Example	sender	\N	2027-01-02 08:52:58.77518+00	2027-01-02 08:52:58.787023+00	\N
ad5056cf-3a67-461e-93a8-c19acef15f52	Zoë Example	viewer	\N	2027-01-02 08:52:58.791925+00	\N	\N
\.


--
-- Data for Name: webhook; Type: TABLE DATA; Schema: public; Owner: talon
--

COPY public.webhook (only_row, wanted, failures, failure, next_try_at, set_at, url, allowed_updates, has_certificate, settings_hash) FROM stdin;
t	f	0	\N	2027-01-02 08:52:57.369736+00	2027-01-02 08:52:58.444949+00	http://127.0.0.1:17711/telegram/webhook	{message,callback_query,my_chat_member}	f	c763628ea1854b8366483c3648eb2dbbdcbb0ea8554a8f24caf38bc94fd43861
\.


--
-- Name: accounts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.accounts_id_seq', 5, true);


--
-- Name: backup_runs_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.backup_runs_id_seq', 1, true);


--
-- Name: drafts_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.drafts_id_seq', 1, false);


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.events_id_seq', 63, true);


--
-- Name: links_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.links_id_seq', 3, true);


--
-- Name: media_fetches_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.media_fetches_id_seq', 1, false);


--
-- Name: media_requests_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.media_requests_id_seq', 1, false);


--
-- Name: notices_id_seq; Type: SEQUENCE SET; Schema: public; Owner: talon
--

SELECT pg_catalog.setval('public.notices_id_seq', 15, true);


--
-- Name: accounts accounts_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);


--
-- Name: accounts accounts_telegram_id_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_telegram_id_key UNIQUE (telegram_id);


--
-- Name: api_keys api_keys_key_hash_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_key_hash_key UNIQUE (key_hash);


--
-- Name: api_keys api_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);


--
-- Name: appliance appliance_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.appliance
    ADD CONSTRAINT appliance_pkey PRIMARY KEY (only_row);


--
-- Name: attempts attempts_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (secret_hash);


--
-- Name: backup_runs backup_runs_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.backup_runs
    ADD CONSTRAINT backup_runs_pkey PRIMARY KEY (id);


--
-- Name: batch_files batch_files_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.batch_files
    ADD CONSTRAINT batch_files_pkey PRIMARY KEY (batch_id, number);


--
-- Name: batches batches_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);


--
-- Name: bindings bindings_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_pkey PRIMARY KEY (account_id, client_id);


--
-- Name: board_counts board_counts_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.board_counts
    ADD CONSTRAINT board_counts_pkey PRIMARY KEY (day, stage);


--
-- Name: board board_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.board
    ADD CONSTRAINT board_pkey PRIMARY KEY (document_id);


--
-- Name: clients clients_folded_code_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.clients
    ADD CONSTRAINT clients_folded_code_key UNIQUE (folded_code);


--
-- Name: clients clients_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.clients
    ADD CONSTRAINT clients_pkey PRIMARY KEY (id);


--
-- Name: confirmations confirmations_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT confirmations_pkey PRIMARY KEY (document_id, account_id);


--
-- Name: documents documents_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id);


--
-- Name: drafts drafts_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_pkey PRIMARY KEY (id);


--
-- Name: drafts drafts_staff_id_message_id_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_staff_id_message_id_key UNIQUE (staff_id, message_id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);


--
-- Name: file_removals file_removals_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.file_removals
    ADD CONSTRAINT file_removals_pkey PRIMARY KEY (document_id);


--
-- Name: idempotency_keys idempotency_keys_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (key_hash);


--
-- Name: invitation_guesses invitation_guesses_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.invitation_guesses
    ADD CONSTRAINT invitation_guesses_pkey PRIMARY KEY (account_id, update_id);


--
-- Name: invitations invitations_code_hash_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_code_hash_key UNIQUE (code_hash);


--
-- Name: invitations invitations_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);


--
-- Name: link_policies link_policies_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.link_policies
    ADD CONSTRAINT link_policies_pkey PRIMARY KEY (hash);


--
-- Name: links links_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (id);


--
-- Name: links links_token_hash_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_token_hash_key UNIQUE (token_hash);


--
-- Name: media_cache media_cache_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_cache
    ADD CONSTRAINT media_cache_pkey PRIMARY KEY (key);


--
-- Name: media_fetches media_fetches_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_fetches
    ADD CONSTRAINT media_fetches_pkey PRIMARY KEY (id);


--
-- Name: media_files media_files_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_files
    ADD CONSTRAINT media_files_pkey PRIMARY KEY (document_id);


--
-- Name: media_files media_files_request_id_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_files
    ADD CONSTRAINT media_files_request_id_key UNIQUE (request_id);


--
-- Name: media_requests media_requests_account_id_message_id_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_requests
    ADD CONSTRAINT media_requests_account_id_message_id_key UNIQUE (account_id, message_id);


--
-- Name: media_requests media_requests_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_requests
    ADD CONSTRAINT media_requests_pkey PRIMARY KEY (id);


--
-- Name: media_settings media_settings_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_settings
    ADD CONSTRAINT media_settings_pkey PRIMARY KEY (account_id);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);


--
-- Name: notices notices_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id);


--
-- Name: pause pause_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.pause
    ADD CONSTRAINT pause_pkey PRIMARY KEY (only_row);


--
-- Name: reminder_days reminder_days_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.reminder_days
    ADD CONSTRAINT reminder_days_pkey PRIMARY KEY (day);


--
-- Name: sessions sessions_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (secret_hash);


--
-- Name: sign_in_links sign_in_links_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_pkey PRIMARY KEY (staff_id);


--
-- Name: sign_in_links sign_in_links_secret_hash_key; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_secret_hash_key UNIQUE (secret_hash);


--
-- Name: staff staff_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.staff
    ADD CONSTRAINT staff_pkey PRIMARY KEY (id);


--
-- Name: webhook webhook_pkey; Type: CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.webhook
    ADD CONSTRAINT webhook_pkey PRIMARY KEY (only_row);


--
-- Name: attempts_by_link; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX attempts_by_link ON public.attempts USING btree (link_id);


--
-- Name: backup_runs_by_time; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX backup_runs_by_time ON public.backup_runs USING btree (kind, started_at);


--
-- Name: backup_runs_one_waiting; Type: INDEX; Schema: public; Owner: talon
--

CREATE UNIQUE INDEX backup_runs_one_waiting ON public.backup_runs USING btree (kind) WHERE (state = 'waiting'::text);


--
-- Name: batches_by_time; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX batches_by_time ON public.batches USING btree (created_at DESC, id DESC);


--
-- Name: batches_open; Type: INDEX; Schema: public; Owner: talon
--

CREATE UNIQUE INDEX batches_open ON public.batches USING btree (fingerprint) WHERE (state = 'open'::text);


--
-- Name: batches_waiting; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX batches_waiting ON public.batches USING btree (release_at) WHERE (state = 'waiting'::text);


--
-- Name: bindings_by_client; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX bindings_by_client ON public.bindings USING btree (client_id);


--
-- Name: board_by_batch; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX board_by_batch ON public.board USING btree (batch_id, created_at, document_id) INCLUDE (stage) WHERE (batch_id IS NOT NULL);


--
-- Name: board_by_client; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX board_by_client ON public.board USING btree (client_id, created_at, document_id) INCLUDE (stage);


--
-- Name: board_by_stage; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX board_by_stage ON public.board USING btree (stage, created_at, document_id);


--
-- Name: board_by_time; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX board_by_time ON public.board USING btree (created_at, document_id);


--
-- Name: board_outstanding; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX board_outstanding ON public.board USING btree (created_at, document_id) WHERE (stage <= 'spent'::public.stage);


--
-- Name: board_untold; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX board_untold ON public.board USING btree (created_at) WHERE ((stage <= 'spent'::public.stage) AND chased AND (NOT staff_told) AND ((ran_out_at IS NOT NULL) OR (exhausted_at IS NOT NULL)));


--
-- Name: documents_by_account; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_account ON public.documents USING btree (account_id) WHERE (account_id IS NOT NULL);


--
-- Name: documents_by_batch; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_batch ON public.documents USING btree (batch_id, id) WHERE (batch_id IS NOT NULL);


--
-- Name: documents_by_client; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_client ON public.documents USING btree (client_id, created_at DESC, id DESC);


--
-- Name: documents_by_key; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_key ON public.documents USING btree (SUBSTRING(wrapped_key FROM 2 FOR 8), id);


--
-- Name: documents_by_name; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_name ON public.documents USING hash ((((client_id)::text || name)));


--
-- Name: documents_by_successor; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_successor ON public.documents USING btree (superseded_by) WHERE (superseded_by IS NOT NULL);


--
-- Name: documents_by_time; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_time ON public.documents USING btree (created_at DESC, id DESC) INCLUDE (search_name, client_id);


--
-- Name: documents_by_trigram; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_by_trigram ON public.documents USING gin (search_name COLLATE "C" public.gin_trgm_ops) WITH (gin_pending_list_limit='256');


--
-- Name: documents_in_inbox; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_in_inbox ON public.documents USING btree (client_id, created_at DESC, id DESC) INCLUDE (search_name) WHERE (recalled_at IS NULL);


--
-- Name: documents_kept; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX documents_kept ON public.documents USING btree (created_at) WHERE ((deleted_at IS NULL) AND (client_id IS NOT NULL));


--
-- Name: events_by_client; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX events_by_client ON public.events USING btree (client_id, id) WHERE (client_id IS NOT NULL);


--
-- Name: events_by_document; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX events_by_document ON public.events USING btree (document_id, id) WHERE (document_id IS NOT NULL);


--
-- Name: events_by_type; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX events_by_type ON public.events USING btree (type, id);


--
-- Name: idempotency_keys_by_expiry; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at);


--
-- Name: links_by_document; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX links_by_document ON public.links USING btree (document_id);


--
-- Name: links_leased; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX links_leased ON public.links USING btree (id) WHERE leased;


--
-- Name: links_one_live; Type: INDEX; Schema: public; Owner: talon
--

CREATE UNIQUE INDEX links_one_live ON public.links USING btree (account_id, document_id) WHERE (revoked_at IS NULL);


--
-- Name: media_cache_by_use; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX media_cache_by_use ON public.media_cache USING btree (used_at);


--
-- Name: media_fetches_joinable; Type: INDEX; Schema: public; Owner: talon
--

CREATE UNIQUE INDEX media_fetches_joinable ON public.media_fetches USING btree (key) WHERE ((result IS NULL) OR ((result ->> 'kind'::text) = 'done'::text));


--
-- Name: media_requests_by_fetch; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX media_requests_by_fetch ON public.media_requests USING btree (fetch_id) WHERE (fetch_id IS NOT NULL);


--
-- Name: media_requests_open; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX media_requests_open ON public.media_requests USING btree (id) WHERE (wanted IS NOT NULL);


--
-- Name: notices_owed; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX notices_owed ON public.notices USING btree (due_at) WHERE (settled_at IS NULL);


--
-- Name: notices_owed_by_account; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX notices_owed_by_account ON public.notices USING btree (account_id, id) WHERE (settled_at IS NULL);


--
-- Name: sessions_by_staff; Type: INDEX; Schema: public; Owner: talon
--

CREATE INDEX sessions_by_staff ON public.sessions USING btree (staff_id);


--
-- Name: staff_by_account; Type: INDEX; Schema: public; Owner: talon
--

CREATE UNIQUE INDEX staff_by_account ON public.staff USING btree (account_id) WHERE (removed_at IS NULL);


--
-- Name: accounts board; Type: TRIGGER; Schema: public; Owner: talon
--

CREATE TRIGGER board AFTER UPDATE OF blocked_at ON public.accounts FOR EACH ROW WHEN (((old.blocked_at IS NULL) <> (new.blocked_at IS NULL))) EXECUTE FUNCTION public.note_board_change();


--
-- Name: bindings board; Type: TRIGGER; Schema: public; Owner: talon
--

CREATE TRIGGER board AFTER INSERT OR DELETE ON public.bindings FOR EACH ROW EXECUTE FUNCTION public.note_board_change();


--
-- Name: documents board; Type: TRIGGER; Schema: public; Owner: talon
--

CREATE TRIGGER board AFTER INSERT OR DELETE OR UPDATE OF recalled_at, superseded_by ON public.documents FOR EACH ROW EXECUTE FUNCTION public.note_board_change();


--
-- Name: events board; Type: TRIGGER; Schema: public; Owner: talon
--

CREATE TRIGGER board AFTER INSERT ON public.events REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION public.note_board_events();


--
-- Name: attempts attempts_link_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_link_id_fkey FOREIGN KEY (link_id) REFERENCES public.links(id);


--
-- Name: batch_files batch_files_batch_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.batch_files
    ADD CONSTRAINT batch_files_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id);


--
-- Name: batch_files batch_files_client_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.batch_files
    ADD CONSTRAINT batch_files_client_id_fkey FOREIGN KEY (client_id) REFERENCES public.clients(id) ON DELETE CASCADE;


--
-- Name: bindings bindings_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: bindings bindings_client_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_client_id_fkey FOREIGN KEY (client_id) REFERENCES public.clients(id);


--
-- Name: bindings bindings_invitation_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.bindings
    ADD CONSTRAINT bindings_invitation_id_fkey FOREIGN KEY (invitation_id) REFERENCES public.invitations(id);


--
-- Name: confirmations confirmations_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT confirmations_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: confirmations confirmations_document_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.confirmations
    ADD CONSTRAINT confirmations_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.documents(id);


--
-- Name: documents documents_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: documents documents_batch_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_batch_id_fkey FOREIGN KEY (batch_id) REFERENCES public.batches(id);


--
-- Name: documents documents_client_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_client_id_fkey FOREIGN KEY (client_id) REFERENCES public.clients(id);


--
-- Name: documents documents_superseded_by_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_superseded_by_fkey FOREIGN KEY (superseded_by) REFERENCES public.documents(id) ON DELETE SET NULL;


--
-- Name: drafts drafts_client_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_client_id_fkey FOREIGN KEY (client_id) REFERENCES public.clients(id) ON DELETE CASCADE;


--
-- Name: drafts drafts_staff_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.drafts
    ADD CONSTRAINT drafts_staff_id_fkey FOREIGN KEY (staff_id) REFERENCES public.staff(id);


--
-- Name: invitation_guesses invitation_guesses_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.invitation_guesses
    ADD CONSTRAINT invitation_guesses_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: invitations invitations_client_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_client_id_fkey FOREIGN KEY (client_id) REFERENCES public.clients(id);


--
-- Name: invitations invitations_staff_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_staff_id_fkey FOREIGN KEY (staff_id) REFERENCES public.staff(id);


--
-- Name: invitations invitations_used_by_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.invitations
    ADD CONSTRAINT invitations_used_by_fkey FOREIGN KEY (used_by) REFERENCES public.accounts(id);


--
-- Name: links links_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: links links_document_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_document_id_fkey FOREIGN KEY (document_id) REFERENCES public.documents(id);


--
-- Name: links links_policy_hash_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_policy_hash_fkey FOREIGN KEY (policy_hash) REFERENCES public.link_policies(hash);


--
-- Name: media_requests media_requests_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_requests
    ADD CONSTRAINT media_requests_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: media_requests media_requests_fetch_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_requests
    ADD CONSTRAINT media_requests_fetch_id_fkey FOREIGN KEY (fetch_id) REFERENCES public.media_fetches(id);


--
-- Name: media_settings media_settings_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.media_settings
    ADD CONSTRAINT media_settings_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: notices notices_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.notices
    ADD CONSTRAINT notices_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: sessions sessions_staff_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_staff_id_fkey FOREIGN KEY (staff_id) REFERENCES public.staff(id);


--
-- Name: sign_in_links sign_in_links_staff_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.sign_in_links
    ADD CONSTRAINT sign_in_links_staff_id_fkey FOREIGN KEY (staff_id) REFERENCES public.staff(id);


--
-- Name: staff staff_account_id_fkey; Type: FK CONSTRAINT; Schema: public; Owner: talon
--

ALTER TABLE ONLY public.staff
    ADD CONSTRAINT staff_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);


--
-- Name: FUNCTION gtrgm_in(cstring); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_in(cstring) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_out(public.gtrgm); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_out(public.gtrgm) FROM PUBLIC;


--
-- Name: FUNCTION canary_document(); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.canary_document() FROM PUBLIC;


--
-- Name: FUNCTION count_on_board(ids uuid[], sign integer); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.count_on_board(ids uuid[], sign integer) FROM PUBLIC;


--
-- Name: FUNCTION erase_client(client uuid, actor text, address inet, user_agent text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.erase_client(client uuid, actor text, address inet, user_agent text) FROM PUBLIC;
GRANT ALL ON FUNCTION public.erase_client(client uuid, actor text, address inet, user_agent text) TO talon_office;


--
-- Name: FUNCTION gin_extract_query_trgm(text, internal, smallint, internal, internal, internal, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gin_extract_query_trgm(text, internal, smallint, internal, internal, internal, internal) FROM PUBLIC;


--
-- Name: FUNCTION gin_extract_value_trgm(text, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gin_extract_value_trgm(text, internal) FROM PUBLIC;


--
-- Name: FUNCTION gin_trgm_consistent(internal, smallint, text, integer, internal, internal, internal, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gin_trgm_consistent(internal, smallint, text, integer, internal, internal, internal, internal) FROM PUBLIC;


--
-- Name: FUNCTION gin_trgm_triconsistent(internal, smallint, text, integer, internal, internal, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gin_trgm_triconsistent(internal, smallint, text, integer, internal, internal, internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_compress(internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_compress(internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_consistent(internal, text, smallint, oid, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_consistent(internal, text, smallint, oid, internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_decompress(internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_decompress(internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_distance(internal, text, smallint, oid, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_distance(internal, text, smallint, oid, internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_options(internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_options(internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_penalty(internal, internal, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_penalty(internal, internal, internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_picksplit(internal, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_picksplit(internal, internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_same(public.gtrgm, public.gtrgm, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_same(public.gtrgm, public.gtrgm, internal) FROM PUBLIC;


--
-- Name: FUNCTION gtrgm_union(internal, internal); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.gtrgm_union(internal, internal) FROM PUBLIC;


--
-- Name: FUNCTION hold_right(account bigint, document uuid); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.hold_right(account bigint, document uuid) FROM PUBLIC;
GRANT ALL ON FUNCTION public.hold_right(account bigint, document uuid) TO talon_bot;


--
-- Name: FUNCTION issue_canary_link(token_hash bytea, terms jsonb); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.issue_canary_link(token_hash bytea, terms jsonb) FROM PUBLIC;
GRANT ALL ON FUNCTION public.issue_canary_link(token_hash bytea, terms jsonb) TO talon_watchdog;


--
-- Name: FUNCTION lock_board(); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.lock_board() FROM PUBLIC;
GRANT ALL ON FUNCTION public.lock_board() TO talon_bot;


--
-- Name: FUNCTION note_board_change(); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.note_board_change() FROM PUBLIC;


--
-- Name: FUNCTION note_board_events(); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.note_board_events() FROM PUBLIC;


--
-- Name: FUNCTION refresh_board(most integer); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.refresh_board(most integer) FROM PUBLIC;
GRANT ALL ON FUNCTION public.refresh_board(most integer) TO talon_bot;
GRANT ALL ON FUNCTION public.refresh_board(most integer) TO talon_office;


--
-- Name: FUNCTION remove_canary_links(); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.remove_canary_links() FROM PUBLIC;
GRANT ALL ON FUNCTION public.remove_canary_links() TO talon_office;
GRANT ALL ON FUNCTION public.remove_canary_links() TO talon_watchdog;


--
-- Name: FUNCTION remove_media_document(document uuid); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.remove_media_document(document uuid) FROM PUBLIC;
GRANT ALL ON FUNCTION public.remove_media_document(document uuid) TO talon_bot;


--
-- Name: FUNCTION set_limit(real); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.set_limit(real) FROM PUBLIC;


--
-- Name: FUNCTION show_limit(); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.show_limit() FROM PUBLIC;


--
-- Name: FUNCTION show_trgm(text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.show_trgm(text) FROM PUBLIC;


--
-- Name: FUNCTION similarity(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.similarity(text, text) FROM PUBLIC;


--
-- Name: FUNCTION similarity_dist(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.similarity_dist(text, text) FROM PUBLIC;


--
-- Name: FUNCTION similarity_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.similarity_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION store_canary(size_bytes bigint, sha256 bytea, wrapped_key bytea); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.store_canary(size_bytes bigint, sha256 bytea, wrapped_key bytea) FROM PUBLIC;
GRANT ALL ON FUNCTION public.store_canary(size_bytes bigint, sha256 bytea, wrapped_key bytea) TO talon_office;


--
-- Name: FUNCTION store_media_document(id uuid, account bigint, name text, search_name text, media_type text, size_bytes bigint, sha256 bytea, wrapped_key bytea); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.store_media_document(id uuid, account bigint, name text, search_name text, media_type text, size_bytes bigint, sha256 bytea, wrapped_key bytea) FROM PUBLIC;
GRANT ALL ON FUNCTION public.store_media_document(id uuid, account bigint, name text, search_name text, media_type text, size_bytes bigint, sha256 bytea, wrapped_key bytea) TO talon_bot;


--
-- Name: FUNCTION strict_word_similarity(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.strict_word_similarity(text, text) FROM PUBLIC;


--
-- Name: FUNCTION strict_word_similarity_commutator_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.strict_word_similarity_commutator_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION strict_word_similarity_dist_commutator_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.strict_word_similarity_dist_commutator_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION strict_word_similarity_dist_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.strict_word_similarity_dist_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION strict_word_similarity_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.strict_word_similarity_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION word_similarity(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.word_similarity(text, text) FROM PUBLIC;


--
-- Name: FUNCTION word_similarity_commutator_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.word_similarity_commutator_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION word_similarity_dist_commutator_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.word_similarity_dist_commutator_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION word_similarity_dist_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.word_similarity_dist_op(text, text) FROM PUBLIC;


--
-- Name: FUNCTION word_similarity_op(text, text); Type: ACL; Schema: public; Owner: talon
--

REVOKE ALL ON FUNCTION public.word_similarity_op(text, text) FROM PUBLIC;


--
-- Name: TABLE accounts; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,UPDATE ON TABLE public.accounts TO talon_bot;
GRANT SELECT ON TABLE public.accounts TO talon_office;


--
-- Name: COLUMN accounts.id; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT(id) ON TABLE public.accounts TO talon_issuer;


--
-- Name: COLUMN accounts.language; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT(language) ON TABLE public.accounts TO talon_issuer;


--
-- Name: TABLE api_keys; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,UPDATE ON TABLE public.api_keys TO talon_office;


--
-- Name: TABLE attempts; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT ON TABLE public.attempts TO talon_issuer;


--
-- Name: TABLE backup_runs; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.backup_runs TO talon_office;


--
-- Name: COLUMN backup_runs.asked_by; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(asked_by) ON TABLE public.backup_runs TO talon_office;


--
-- Name: COLUMN backup_runs.new_repository; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(new_repository),UPDATE(new_repository) ON TABLE public.backup_runs TO talon_office;


--
-- Name: TABLE batch_files; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.batch_files TO talon_office;


--
-- Name: TABLE batches; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,UPDATE ON TABLE public.batches TO talon_office;


--
-- Name: TABLE bindings; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT ON TABLE public.bindings TO talon_bot;
GRANT SELECT,DELETE ON TABLE public.bindings TO talon_office;


--
-- Name: TABLE board; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.board TO talon_bot;
GRANT SELECT ON TABLE public.board TO talon_office;


--
-- Name: COLUMN board.ran_out_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(ran_out_at) ON TABLE public.board TO talon_bot;


--
-- Name: COLUMN board.staff_told; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(staff_told) ON TABLE public.board TO talon_bot;


--
-- Name: TABLE board_counts; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.board_counts TO talon_bot;
GRANT SELECT ON TABLE public.board_counts TO talon_office;


--
-- Name: TABLE clients; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.clients TO talon_bot;
GRANT SELECT,INSERT,UPDATE ON TABLE public.clients TO talon_office;


--
-- Name: TABLE confirmations; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT ON TABLE public.confirmations TO talon_bot;
GRANT SELECT ON TABLE public.confirmations TO talon_office;


--
-- Name: TABLE documents; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.documents TO talon_issuer;
GRANT SELECT ON TABLE public.documents TO talon_bot;
GRANT SELECT,INSERT ON TABLE public.documents TO talon_office;


--
-- Name: COLUMN documents.id; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(id) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.client_id; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(client_id) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.name; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(name) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.search_name; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(search_name) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.media_type; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(media_type) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.size_bytes; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(size_bytes) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.sha256; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT(sha256) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.wrapped_key; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(wrapped_key) ON TABLE public.documents TO talon_office;
GRANT INSERT(wrapped_key) ON TABLE public.documents TO talon_bot;


--
-- Name: COLUMN documents.recalled_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(recalled_at) ON TABLE public.documents TO talon_office;


--
-- Name: COLUMN documents.superseded_by; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(superseded_by) ON TABLE public.documents TO talon_office;


--
-- Name: COLUMN documents.deleted_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(deleted_at) ON TABLE public.documents TO talon_office;


--
-- Name: TABLE events; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT ON TABLE public.events TO talon_issuer;
GRANT SELECT,INSERT ON TABLE public.events TO talon_bot;
GRANT SELECT,INSERT ON TABLE public.events TO talon_office;


--
-- Name: TABLE links; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.links TO talon_issuer;
GRANT SELECT,INSERT ON TABLE public.links TO talon_bot;
GRANT SELECT ON TABLE public.links TO talon_office;


--
-- Name: COLUMN links.message; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(message) ON TABLE public.links TO talon_bot;


--
-- Name: COLUMN links.message_id; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(message_id) ON TABLE public.links TO talon_bot;


--
-- Name: COLUMN links.revoked_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(revoked_at) ON TABLE public.links TO talon_bot;
GRANT UPDATE(revoked_at) ON TABLE public.links TO talon_office;


--
-- Name: COLUMN links.revoked_reason; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(revoked_reason) ON TABLE public.links TO talon_bot;
GRANT UPDATE(revoked_reason) ON TABLE public.links TO talon_office;


--
-- Name: COLUMN links.version; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(version) ON TABLE public.links TO talon_issuer;
GRANT UPDATE(version) ON TABLE public.links TO talon_bot;
GRANT UPDATE(version) ON TABLE public.links TO talon_office;


--
-- Name: COLUMN links.state; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(state) ON TABLE public.links TO talon_issuer;


--
-- Name: COLUMN links.returns; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(returns) ON TABLE public.links TO talon_issuer;


--
-- Name: COLUMN links.spent_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(spent_at) ON TABLE public.links TO talon_issuer;


--
-- Name: COLUMN links.sent_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(sent_at) ON TABLE public.links TO talon_issuer;


--
-- Name: COLUMN links.attempt; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(attempt) ON TABLE public.links TO talon_issuer;


--
-- Name: COLUMN links.refusals; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(refusals) ON TABLE public.links TO talon_issuer;


--
-- Name: COLUMN links.lease_until; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(lease_until) ON TABLE public.links TO talon_issuer;


--
-- Name: COLUMN links.leased; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(leased) ON TABLE public.links TO talon_issuer;


--
-- Name: TABLE drafts; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.drafts TO talon_bot;


--
-- Name: TABLE file_removals; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE ON TABLE public.file_removals TO talon_office;


--
-- Name: TABLE idempotency_keys; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.idempotency_keys TO talon_office;


--
-- Name: TABLE invitation_guesses; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE ON TABLE public.invitation_guesses TO talon_bot;


--
-- Name: TABLE invitations; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.invitations TO talon_bot;
GRANT SELECT,INSERT,UPDATE ON TABLE public.invitations TO talon_office;


--
-- Name: COLUMN invitations.used_by; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(used_by) ON TABLE public.invitations TO talon_bot;


--
-- Name: COLUMN invitations.used_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(used_at) ON TABLE public.invitations TO talon_bot;


--
-- Name: TABLE link_policies; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.link_policies TO talon_issuer;
GRANT SELECT,INSERT ON TABLE public.link_policies TO talon_bot;
GRANT SELECT ON TABLE public.link_policies TO talon_office;


--
-- Name: TABLE media_cache; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.media_cache TO talon_bot;


--
-- Name: TABLE media_fetches; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.media_fetches TO talon_bot;


--
-- Name: TABLE media_files; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.media_files TO talon_bot;


--
-- Name: TABLE media_requests; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.media_requests TO talon_bot;


--
-- Name: TABLE media_settings; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.media_settings TO talon_bot;


--
-- Name: TABLE notices; Type: ACL; Schema: public; Owner: talon
--

GRANT INSERT ON TABLE public.notices TO talon_issuer;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.notices TO talon_bot;
GRANT SELECT,INSERT ON TABLE public.notices TO talon_office;


--
-- Name: TABLE pause; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,DELETE ON TABLE public.pause TO talon_office;


--
-- Name: COLUMN pause.since; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT(since) ON TABLE public.pause TO talon_bot;


--
-- Name: TABLE reminder_days; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT ON TABLE public.reminder_days TO talon_bot;


--
-- Name: TABLE rights; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.rights TO talon_bot;
GRANT SELECT ON TABLE public.rights TO talon_office;


--
-- Name: TABLE sessions; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.sessions TO talon_office;


--
-- Name: TABLE sign_in_links; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,INSERT,UPDATE ON TABLE public.sign_in_links TO talon_bot;
GRANT SELECT,INSERT,DELETE,UPDATE ON TABLE public.sign_in_links TO talon_office;


--
-- Name: TABLE staff; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT ON TABLE public.staff TO talon_bot;
GRANT SELECT,INSERT,UPDATE ON TABLE public.staff TO talon_office;


--
-- Name: COLUMN staff.account_id; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(account_id) ON TABLE public.staff TO talon_bot;


--
-- Name: TABLE webhook; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT,UPDATE ON TABLE public.webhook TO talon_bot;
GRANT SELECT ON TABLE public.webhook TO talon_office;


--
-- Name: COLUMN webhook.wanted; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(wanted) ON TABLE public.webhook TO talon_office;
GRANT SELECT(wanted) ON TABLE public.webhook TO talon_watchdog;


--
-- Name: COLUMN webhook.failures; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(failures) ON TABLE public.webhook TO talon_office;


--
-- Name: COLUMN webhook.failure; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(failure) ON TABLE public.webhook TO talon_office;
GRANT SELECT(failure) ON TABLE public.webhook TO talon_watchdog;


--
-- Name: COLUMN webhook.next_try_at; Type: ACL; Schema: public; Owner: talon
--

GRANT UPDATE(next_try_at) ON TABLE public.webhook TO talon_office;


--
-- Name: COLUMN webhook.set_at; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT(set_at) ON TABLE public.webhook TO talon_watchdog;


--
-- Name: COLUMN webhook.url; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT(url) ON TABLE public.webhook TO talon_watchdog;


--
-- Name: COLUMN webhook.allowed_updates; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT(allowed_updates) ON TABLE public.webhook TO talon_watchdog;


--
-- Name: COLUMN webhook.has_certificate; Type: ACL; Schema: public; Owner: talon
--

GRANT SELECT(has_certificate) ON TABLE public.webhook TO talon_watchdog;


--
-- Name: DEFAULT PRIVILEGES FOR FUNCTIONS; Type: DEFAULT ACL; Schema: -; Owner: talon
--

ALTER DEFAULT PRIVILEGES FOR ROLE talon REVOKE ALL ON FUNCTIONS  FROM PUBLIC;


--
-- PostgreSQL database dump complete
--

