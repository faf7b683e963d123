-- The document whose detached signature this one is.
alter table documents add column signs uuid references documents on delete set null;
-- Finds the file that a batch's signature signs when that file was sent before.
alter table batch_files add column signed_sha256 bytea;

-- A stored signature is paired where only one file can be meant: the only one of a fitting name in
-- its batch, or else within an hour of it, or else at all. The others stay documents of their own.
with
  named as (
    select id, client_id, batch_id, created_at, chosen_ids,
      lower(name collate "und-x-icu") collate "C" as name, name ~* '[.](sig|p7s|sgn)$' as is_signature
    from documents
    where client_id in (select client_id from documents where name ~* '[.](sig|p7s|sgn)$')
  ),
  keyed as (
    select named.*, key
    from named, lateral (
      select regexp_replace(name, '\.[^.]*$', '')
      union
      select case when is_signature then regexp_replace(name, '(\.\d+)?\.[^.]*$', '') else name end
    ) keys (key)
  ),
  candidates as (
    select distinct s.id as signature, s.name, f.id as file,
      case
        when s.batch_id = f.batch_id then 1
        when abs(extract(epoch from s.created_at - f.created_at)) <= 3600 then 2
        else 3
      end as distance
    from keyed s join keyed f using (client_id, key)
    where s.is_signature and not f.is_signature and s.chosen_ids is not distinct from f.chosen_ids
  ),
  -- These count the rivals that are as near or nearer.
  counted as (
    select signature, file,
      count(*) over (partition by signature order by distance) as files,
      count(*) over (partition by file, name order by distance) as signatures
    from candidates
  )
update documents set signs = file from counted
where id = signature and files = 1 and signatures = 1;

create index documents_by_signed on documents (signs) where signs is not null;
-- Every upload asks whether a signature is waiting for it: see `pair-documents.ts`.
create index documents_loose_signatures on documents (client_id, created_at)
  where signs is null and recalled_at is null and name ~* '[.](sig|p7s|sgn)$';

grant update (signs) on documents to talon_office;
-- A file that staff send through the bot takes up the signature that came before it.
grant insert (signs), update (signs, chosen_ids) on documents to talon_bot;
