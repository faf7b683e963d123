create extension if not exists pg_trgm;

-- Every search reads the whole list of pending entries, so it is kept short.
create index documents_by_trigram on documents using gin (search_name gin_trgm_ops)
  with (gin_pending_list_limit = 256);

create index events_by_type on events (type, id);
