-- Wrong invitation codes, counted for the guess limit. The codes themselves are not kept.
create table invitation_guesses (
  account_id bigint not null references accounts,
  -- Telegram's id of the update, so that one delivered twice counts once.
  update_id bigint not null,
  at timestamptz not null default now(),
  primary key (account_id, update_id)
);

grant select, insert, delete on invitation_guesses to talon_bot;
