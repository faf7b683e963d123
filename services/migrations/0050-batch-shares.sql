-- How many files a batch was to send to each client. So a limited principal counts its own alone,
-- and an erased client's share goes with it. A share with no client holds the files of an older
-- batch that never went, whose clients are no longer known.
create table batch_shares (
  batch_id uuid not null references batches,
  client_id uuid references clients on delete cascade,
  planned integer not null
);
create unique index batch_shares_by_batch on batch_shares (batch_id, client_id) include (planned);
create index batch_shares_by_client on batch_shares (client_id);

insert into batch_shares
select batch_id, client_id, count(*)
from (
  select batch_id, client_id from documents where batch_id is not null
  union all
  select batch_id, client_id from batch_files
) files
group by 1, 2;

insert into batch_shares
select id, null, planned - known
from batches, lateral (
  select coalesce(sum(s.planned), 0) as known from batch_shares s where batch_id = batches.id
) shares
where planned > known;

alter table batches drop column planned;

drop index documents_by_batch;
create index documents_by_batch on documents (batch_id, id) include (client_id)
  where batch_id is not null;

grant select, insert on batch_shares to talon_office;
