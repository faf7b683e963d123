-- open: takes uploads. waiting: sent, and can be undone until `release_at`. released: its files are
-- documents. recalled: taken back after that. undone: no client ever saw it.
create table batches (
  id uuid primary key default gen_random_uuid(),
  name text not null,
  state text not null default 'open'
    check (state in ('open', 'waiting', 'released', 'recalled', 'undone')),
  -- A hash of the plan, by which a second run finds the batch that the first one left open.
  fingerprint bytea,
  -- How many files it was to send, and how many more its plan held back.
  planned integer not null default 0,
  held integer not null default 0,
  created_by text not null,
  created_at timestamptz not null default now(),
  sent_by text,
  release_at timestamptz,
  -- When it was undone or recalled.
  ended_at timestamptz
);
create index batches_by_time on batches (created_at desc, id desc);
create unique index batches_open on batches (fingerprint) where state = 'open';
create index batches_waiting on batches (release_at) where state = 'waiting';

-- A batch's files until its release. They are not documents yet, so nothing that serves a client
-- can come upon them, and only the office may read this table.
create table batch_files (
  batch_id uuid not null references batches,
  number integer not null,
  client_id uuid not null references clients on delete cascade,
  name text not null,
  search_name text not null,
  media_type text not null,
  size_bytes bigint not null,
  sha256 bytea not null,
  -- The newest document of this client and name when the plan was made.
  namesake_id uuid,
  replaces boolean not null,
  -- Both are set by the upload.
  document_id uuid,
  wrapped_key bytea,
  primary key (batch_id, number)
);

alter table documents
  add column batch_id uuid references batches,
  -- The corrected version. A superseded document is also recalled.
  add column superseded_by uuid references documents on delete set null;
create index documents_by_batch on documents (batch_id, id) where batch_id is not null;
create index documents_by_successor on documents (superseded_by) where superseded_by is not null;
-- A hash index, because a plan only asks for equal names, and they can be long.
create index documents_by_name on documents using hash ((client_id::text || name));

grant select, insert, update on batches to talon_office;
grant select, insert, update, delete on batch_files to talon_office;
grant update (superseded_by) on documents to talon_office;
