import { z } from 'zod';
import { OperatorError } from '../../platform/operator-error.ts';
import type { Site } from '../site.ts';

const webhookInfo = z.object({
  url: z.string(),
  ip_address: z.string().optional(),
  has_custom_certificate: z.boolean(),
  allowed_updates: z.array(z.string()).optional(),
  pending_update_count: z.number(),
  last_error_date: z.number().optional(),
});
export type WebhookInfo = z.output<typeof webhookInfo>;

const answer = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), result: webhookInfo }),
  z.object({ ok: z.literal(false), error_code: z.int() }),
]);

/** A revoked token gets 401, and one that never was a token 404. */
const TOKEN_REFUSALS = [401, 404];

/**
 * The watchdog's only call to Telegram. It throws unless the Bot API itself has answered, so a
 * proxy's 404 is never taken for a refused token.
 */
export async function askTelegram(
  telegram: Site,
  { apiRoot, botToken }: { apiRoot: string; botToken: string },
  signal?: AbortSignal,
): Promise<WebhookInfo | 'token_refused'> {
  const root = new URL(apiRoot).pathname.replace(/\/+$/, '');
  const { body } = await telegram(`${root}/bot${botToken}/getWebhookInfo`, { signal });
  const told = answer.parse(JSON.parse(body.toString()));
  if (told.ok) return told.result;
  if (TOKEN_REFUSALS.includes(told.error_code)) return 'token_refused';
  throw new OperatorError(`Telegram answered ${told.error_code}.`);
}
