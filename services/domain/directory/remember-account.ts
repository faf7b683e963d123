import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { LANGUAGES, type Language } from '../../platform/text/language.ts';

/** A user as Telegram describes them in an update. */
export interface Profile {
  telegramId: number;
  name: string;
  username: string | null;
  /** Telegram leaves the language out of some updates; the last one known then stays. */
  language: Language | null;
}

const accountRow = z.object({ id: z.number(), language: z.enum(LANGUAGES).nullable() });
export type RememberedAccount = z.output<typeof accountRow>;

/** Finds or adds the account. Whoever writes to the bot has not blocked it. */
export async function rememberAccount(db: Queries, profile: Profile): Promise<RememberedAccount> {
  const { telegramId, name, username, language } = profile;
  // An upsert alone would lock the row, and so wait for the disk, on every update.
  const unchanged = await db.maybeOne(sql.type(accountRow)`
    select id, language from accounts
    where telegram_id = ${telegramId}
      and name = ${name}
      and username is not distinct from ${username}
      and telegram_language is not distinct from coalesce(${language}, telegram_language)
      and blocked_at is null
  `);
  return (
    unchanged ??
    db.one(sql.type(accountRow)`
      insert into accounts (telegram_id, name, username, telegram_language)
      values (${telegramId}, ${name}, ${username}, ${language})
      on conflict (telegram_id) do update set
        name = excluded.name,
        username = excluded.username,
        telegram_language = coalesce(excluded.telegram_language, accounts.telegram_language),
        blocked_at = null
      returning id, language
    `)
  );
}

export async function chooseLanguage(
  db: Queries,
  accountId: number,
  language: Language,
): Promise<void> {
  await db.query(
    statement`update accounts set chosen_language = ${language} where id = ${accountId}`,
  );
}

/** Whether the account's mail server took a message for it, or refused the address. */
export async function recordAddress(db: Queries, accountId: number, works: boolean): Promise<void> {
  await db.query(statement`
    update accounts set blocked_at = case when not ${works} then now() end
    where id = ${accountId} and (blocked_at is null) <> ${works}
  `);
}

export async function recordBlocked(db: Queries, telegramId: number): Promise<void> {
  await db.query(statement`
    update accounts set blocked_at = now() where telegram_id = ${telegramId} and blocked_at is null
  `);
}
