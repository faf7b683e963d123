import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';

/** Asks the bot to set the webhook again. The request stands until Telegram has accepted it. */
export async function requestWebhookSet(tx: Queries, acting: Acting): Promise<void> {
  await tx.query(statement`
    update webhook set wanted = true, failures = 0, failure = null, next_try_at = now()
  `);
  await recordEvents(tx, [{ type: 'webhook-requested', ...acting }]);
}
