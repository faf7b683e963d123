-- When retention took the file. The row stays as its record, with an empty `wrapped_key`. So that
-- it leaves the inbox and `rights`, `recalled_at` gets the same instant unless it had an earlier one.
alter table documents add column deleted_at timestamptz;
create index documents_kept on documents (created_at)
  where deleted_at is null and client_id is not null;

-- Files that nothing can open any more, until no backup is running and they can be removed.
create table file_removals (document_id uuid primary key);

grant update (deleted_at) on documents to talon_office;
grant select, insert, delete on file_removals to talon_office;
