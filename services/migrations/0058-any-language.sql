-- The list of languages is the code's alone (platform/text/language.ts), so a new one needs no migration.
alter table accounts
  drop constraint accounts_telegram_language_check,
  drop constraint accounts_chosen_language_check;
alter table staff drop constraint staff_language_check;
