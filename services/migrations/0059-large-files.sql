-- Whose share of the quota a file takes. Null only in rows that the last release's bot still writes.
alter table media_files add column account_id bigint references accounts;
update media_files set account_id = documents.account_id
from documents where documents.id = media_files.document_id;

-- Marks fetched media as deleted, as retention marks a document. The rows stay, so that a link can
-- still say what became of its file. The bot may do this to no other kind of document.
create function expire_media_document(document uuid) returns void
language sql security definer set search_path = public, pg_temp as $$
  update documents set deleted_at = now(), recalled_at = now(), wrapped_key = ''
  where id = document and kind = 'media' and deleted_at is null;
$$;

-- A deleted file's title and hash tell what its account watched. They stay for an hour, in which
-- the bot rewrites its links' messages.
create index documents_with_old_titles on documents (deleted_at) where kind = 'media' and sha256 <> '';

create function forget_media_titles() returns void
language sql security definer set search_path = public, pg_temp as $$
  update documents set name = '—', sha256 = ''
  where kind = 'media' and sha256 <> '' and deleted_at < now() - interval '1h';
$$;

grant execute on function expire_media_document, forget_media_titles to talon_bot;
