-- Which appliance key wrapped each row, so that a start need not read them all.
create index documents_by_key on documents (substring(wrapped_key from 2 for 8), id);

grant update (wrapped_key) on documents to talon_office;
