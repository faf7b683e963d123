import { z } from 'zod';
import { faultList, OperatorError } from '../operator-error.ts';
import { LANGUAGES } from '../text/language.ts';
import { schemaFaults } from './schema-faults.ts';

/** A Unix socket or a TCP address. */
export const listenSettings = z.union([
  z.strictObject({ path: z.string().min(1) }),
  z.strictObject({ host: z.string().min(1), port: z.int().min(0).max(65_535) }),
]);
export type ListenAddress = z.output<typeof listenSettings>;

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone });
    return true;
  } catch {
    return false;
  }
}

/** How the office presents itself to its clients. */
export const officeSettings = z.strictObject({
  name: z.string().trim().min(1).max(120),
  contact: z.string().trim().min(1).max(200),
  timeZone: z.string().refine(isTimeZone, 'expected a time zone such as Europe/Moscow'),
  /** For readers whose own language is unknown. */
  language: z.enum(LANGUAGES),
});
export type Office = z.output<typeof officeSettings>;

/** The origin that clients open, without a trailing slash. */
export const publicUrlSetting = z
  .url({ protocol: /^https?$/ })
  .transform((url) => new URL(url).origin);

/** Followed by `/<bot>`, it opens the chat with the bot. */
export const chatRootSetting = z.url({ protocol: /^https?$/ }).default('https://t.me');

export const botUsernameSetting = z
  .string()
  .regex(/^\w{5,32}$/, "expected the bot's name without @");

/** The appliance's key, which wraps each document's own key. */
export const documentKeySetting = z
  .string()
  .regex(/^[0-9a-f]{64}$/, 'expected 32 bytes in hex')
  .transform((hex) => Buffer.from(hex, 'hex'));

/** A process gets all its settings as one JSON value, which the stack description writes. */
export function parseSettings<S extends z.ZodType>(
  schema: S,
  json: string | undefined,
): z.output<S> {
  let written: unknown;
  try {
    written = JSON.parse(json ?? '{}');
  } catch {
    // The parser's message quotes the text, which holds secrets.
    throw new OperatorError('TALON_SETTINGS is not valid JSON.');
  }
  const result = schema.safeParse(written);
  if (result.success) return result.data;
  const faults = schemaFaults(result.error).map(({ text }) => text);
  throw faultList('TALON_SETTINGS has faults:', faults);
}
