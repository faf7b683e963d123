import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';

const POLL_MS = 50;

/** What Talon last told Telegram. What Telegram has now may differ: that would be a hijack. */
export const webhookRecord = z.object({
  wanted: z.boolean().describe('Whether the bot is still trying to set it.'),
  failure: z.string().nullable().describe('What the latest try ran into.'),
  setAt: z.date().nullable(),
  url: z.string().nullable(),
  allowedUpdates: z.array(z.string()).nullable(),
  hasCertificate: z.boolean().nullable().describe('Whether a certificate was uploaded.'),
});
export type WebhookRecord = z.output<typeof webhookRecord>;

export function readWebhookRecord(database: Queries): Promise<WebhookRecord> {
  return database.one(sql.type(webhookRecord)`
    select wanted, failure, set_at, url, allowed_updates, has_certificate from webhook
  `);
}

/** The record as soon as `isSettled` accepts it, or as it is when `signal` gives up. */
export async function awaitWebhookRecord(
  database: Queries,
  isSettled: (record: WebhookRecord) => boolean,
  signal: AbortSignal,
): Promise<WebhookRecord> {
  for (;;) {
    const record = await readWebhookRecord(database);
    if (isSettled(record) || signal.aborted) return record;
    await sleep(POLL_MS);
  }
}
