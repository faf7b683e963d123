import { sql } from 'slonik';
import { z } from 'zod';
import { CHANNELS } from './account-handle.ts';

export const NUMBER_MEANS =
  "The account's number: its Telegram user id, or a negative number for an e-mail address or a pass.";

export const accountNumber = z
  .int("expected an account's number")
  .refine((number) => number !== 0, "expected an account's number")
  .describe(NUMBER_MEANS);

/** Who an account is, as staff are shown it. */
export const accountIdentity = z.object({
  account: z.int().describe(NUMBER_MEANS),
  channel: z.enum(CHANNELS),
  name: z.string().nullable().describe('As its owner has it in Telegram, or as it was invited.'),
  username: z.string().nullable().describe('In Telegram.'),
  email: z.string().nullable(),
});
export type AccountIdentity = z.output<typeof accountIdentity>;

/** Of `accounts a`. */
export const IDENTITY_COLUMNS = sql.fragment`
  a.number as account, a.channel, a.name, a.username, a.email
`;
