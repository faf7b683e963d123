create extension if not exists pg_trgm;

-- The collation makes it opt-in: the planner would also pick it for a word too short to have a
-- trigram, and then read all of it. Every search reads the pending list, so that is kept short.
create index documents_by_trigram on documents using gin (search_name collate "C" gin_trgm_ops)
  with (gin_pending_list_limit = 256);

create index events_by_type on events (type, id);
