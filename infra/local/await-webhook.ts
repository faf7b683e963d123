import { requestWebhookSet } from '../../services/domain/webhook/request-webhook-set.ts';
import {
  awaitWebhookRecord,
  readWebhookRecord,
} from '../../services/domain/webhook/webhook-record.ts';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { connectPostgres } from '../../services/platform/postgres/database.ts';
import { WEBHOOK_PATH } from '../../services/platform/telegram/webhook.ts';
import type { Access } from './access.ts';
import { post } from './post.ts';

const DEADLINE_MS = 120_000;

/**
 * Waits for the bot to set the webhook. `--port` and `--tls` change the address, and then this asks
 * as an operator would, unless the webhook has been hijacked: no restart may cure that.
 */
export async function awaitWebhook(
  { publicUrl, simulatorUrl, botToken, postgresUrl }: Access,
  signal: AbortSignal,
): Promise<void> {
  const database = await connectPostgres({ url: postgresUrl, poolSize: 1 });
  try {
    const { url } = await readWebhookRecord(database);
    if (url !== null && url !== publicUrl + WEBHOOK_PATH) {
      const info = await post('read the webhook', {
        url: `${simulatorUrl}/bot${botToken}/getWebhookInfo`,
      });
      if ((info as { result: { url: string } }).result.url === url) {
        await database.transaction((tx) => requestWebhookSet(tx, { actor: 'host' }));
      }
    }
    const deadline = Date.now() + DEADLINE_MS;
    const { wanted, failure } = await awaitWebhookRecord(
      database,
      (record) => !record.wanted || Date.now() > deadline,
      signal,
    );
    signal.throwIfAborted();
    if (wanted) throw new OperatorError(`The bot has not set the webhook. ${failure ?? ''}`);
  } finally {
    await database.end();
  }
}
