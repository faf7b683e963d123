-- A search reads every name of a client. With the names in the index, it need not visit the table.
create index documents_in_inbox on documents (client_id, created_at desc, id desc)
  include (search_name) where recalled_at is null;
