import type { Language, Translated } from '../../platform/text/language.ts';

export const CHANNELS = ['telegram', 'email', 'pass'] as const;
export type Channel = (typeof CHANNELS)[number];

/** An account's number as text: a Telegram user id, or a negative number for any other account. */
export const ACCOUNT_NUMBER = /^-?[1-9]\d{0,15}$/;

export interface AccountHandle {
  account: number;
  channel: Channel;
  username: string | null;
  email: string | null;
}

const PASS: Translated<string> = { en: 'pass', ru: 'пропуск' };

/**
 * What tells an account from any other, such as `@username · 700101` or `name@example.com`. It goes
 * beside the name, because anybody can take any name.
 */
export function accountHandle(
  { account, channel, username, email }: AccountHandle,
  language: Language,
): string {
  if (channel === 'pass') return `${PASS[language]} ${-account}`;
  return email ?? (username ? `@${username} · ${account}` : String(account));
}
