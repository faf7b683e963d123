import { InvalidArgumentError } from 'commander';
import { ACCOUNT_NUMBER } from '../domain/directory/account-handle.ts';
import { CommandError } from '../platform/terminal/command-error.ts';

/** The parser of an option that may be given many times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The same, for accounts' numbers. */
export function accountIds(value: string, earlier: number[] = []): number[] {
  if (ACCOUNT_NUMBER.test(value)) return [...earlier, Number(value)];
  throw new InvalidArgumentError(
    "Expected an account's number, as in: talon account list <client>",
  );
}

/**
 * `ways` says of each way to state a setting whether it was used. An argument that is left out, as
 * by an empty variable in a script, must not pass for "all" or "none".
 */
export function requireOneOf(ways: Record<string, boolean | undefined>): void {
  if (Object.values(ways).filter(Boolean).length === 1) return;
  const found = `Expected exactly one of: ${Object.keys(ways).join(', ')}.`;
  throw new CommandError('usage', found, 'Add --help to see what this command takes.');
}

export const PHONE_OPTION = [
  '--phone <number>',
  'bind only the Telegram account that has this number',
] as const;

export const EMAIL_OPTION = ['--email <address>', 'mail the invitation there'] as const;
