-- Restored API keys that may have been revoked since the backup. They are refused until the resume.
alter table pause add column held_keys uuid[] not null default '{}';
