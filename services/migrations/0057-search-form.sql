lock table documents, clients, batch_files in access exclusive mode;

-- A name or a word of a query as searches compare them: `Café «Ёлка» №15` is ` cafe елка 15`.
-- Every word and number has one space before it. Characters are listed, because what a class such
-- as [:punct:] holds depends on the server's locale. After a change, fold the stored names again.
create function search_form(name text) returns text
language plpgsql immutable strict parallel safe as $$
declare
  form text collate "C";
begin
  -- Before decomposition, which would spell № as No and ´ with a space.
  form := regexp_replace(replace(name, '№', ' '), '[''`´‘’ʻʼ]', '', 'g');
  -- ICU, because the database's own locale may not know the cases of Cyrillic.
  form := lower(normalize(form, nfkd) collate "und-x-icu");
  -- «й» is a letter of its own. All other marks go, and so do invisible characters.
  form := replace(form, U&'и\0306', 'й');
  form := regexp_replace(form, '[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]', '', 'g');
  -- Letters that do not decompose.
  form := translate(form, 'øłđðħıς', 'olddhiσ');
  form := replace(replace(replace(replace(form, 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'þ', 'th');
  form := regexp_replace(form, '[0-9]+', ' \&', 'g');
  -- Punctuation only parts words. Signs with a meaning, as in 100%, C++ and AT&T, stay.
  return regexp_replace(
    ' ' || form, '[\s!"#()*,./:;<>?\[\\\]^_{|}~«»‹›°·¡¿\u2010-\u2029\u2212-]+', ' ', 'g'
  );
end
$$;
grant execute on function search_form to talon_office, talon_bot;

alter table clients
  add column search_text text generated always as (search_form(code || ' ' || name)) stored;

-- A trigger and not a generated column, which would refuse the inserts of the last release's
-- services while they still run.
create function fold_document_name() returns trigger language plpgsql as $$
begin
  new.search_name := search_form(new.name);
  return new;
end
$$;
create trigger fold_name before insert or update of name on documents
  for each row execute function fold_document_name();

-- Building this index anew is quicker than changing every entry of it.
drop index documents_by_trigram;
update documents set search_name = search_form(name);
-- The collation makes it opt-in: the planner would also pick it for a word too short to have a
-- trigram, and then read all of it. Every search reads the pending list, so that is kept short.
create index documents_by_trigram on documents using gin (search_name collate "C" gin_trgm_ops)
  with (gin_pending_list_limit = 256);
analyze documents, clients;

-- A waiting file's name is folded when it becomes a document.
alter table batch_files drop column search_name;

drop function store_media_document;
create function store_media_document(
  id uuid, account bigint, name text, media_type text,
  size_bytes bigint, sha256 bytea, wrapped_key bytea
) returns void
language sql security definer set search_path = public, pg_temp as $$
  insert into documents (id, kind, account_id, name, media_type, size_bytes, sha256, wrapped_key)
  values ($1, 'media', $2, $3, $4, $5, $6, $7);
$$;
grant execute on function store_media_document to talon_bot;
