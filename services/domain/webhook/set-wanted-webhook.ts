import { sql } from 'slonik';
import { z } from 'zod';
import { backoffMs } from '../../platform/backoff.ts';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { recordEvents } from '../journal/events.ts';

const MAX_PAUSE_MS = 30_000;

export interface WebhookTarget {
  url: string;
  allowedUpdates: readonly string[];
  hasCertificate: boolean;
  settingsHash: string;
}

export type WebhookOutcome =
  | { kind: 'set' }
  /** `refused` is Telegram's own answer. `postponed` never got as far as one. */
  | { kind: 'refused' | 'postponed'; failure: string; retryAfterMs?: number };

const DUE = sql.type(z.object({ failures: z.int(), failure: z.string().nullable() }));

async function recordSet(tx: Queries, target: WebhookTarget): Promise<void> {
  const { url, allowedUpdates, hasCertificate, settingsHash } = target;
  await tx.query(statement`
    update webhook set
      wanted = false, failures = 0, failure = null, set_at = clock_timestamp(), url = ${url},
      allowed_updates = ${sql.array([...allowedUpdates], 'text')},
      has_certificate = ${hasCertificate}, settings_hash = ${settingsHash}
  `);
  await recordEvents(tx, [{ type: 'webhook-set', details: { url, hasCertificate } }]);
}

/**
 * Makes one try, if the webhook is wanted and a try is due. The row stays locked meanwhile, so of
 * several bots only one calls Telegram. Returns the outcome, unless it repeats the last one.
 */
export async function setWantedWebhook(
  database: Database,
  target: WebhookTarget,
  trySetting: () => Promise<WebhookOutcome>,
): Promise<WebhookOutcome | undefined> {
  const due = sql.fragment`select failures, failure from webhook where wanted and next_try_at <= now()`;
  if (!(await database.maybeOne(DUE`${due}`))) return undefined;
  const noRetries = 0;
  return database.transaction(async (tx) => {
    const last = await tx.maybeOne(DUE`${due} for update skip locked`);
    if (!last) return undefined;
    const outcome = await trySetting();
    if (outcome.kind === 'set') {
      await recordSet(tx, target);
      return outcome;
    }
    const { kind, failure, retryAfterMs = 0 } = outcome;
    const pauseMs = Math.max(retryAfterMs, backoffMs(last.failures, 250, MAX_PAUSE_MS));
    await tx.query(statement`
      update webhook set
        failures = failures + 1, failure = ${failure},
        next_try_at = clock_timestamp() + ${milliseconds(pauseMs)}
    `);
    if (failure === last.failure) return undefined;
    if (kind === 'refused') await recordEvents(tx, [{ type: 'webhook-refused', reason: failure }]);
    return outcome;
  }, noRetries);
}

/** Whether the webhook was set with other settings, and nobody has asked to set it again. */
export function isWebhookStale(database: Queries, target: WebhookTarget): Promise<boolean> {
  return database.exists(sql.unsafe`
    select from webhook where not wanted and settings_hash <> ${target.settingsHash}
  `);
}
