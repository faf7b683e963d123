import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Update } from 'grammy/types';
import Koa from 'koa';
import type { Registry } from 'prom-client';
import getRawBody from 'raw-body';
import { excessInJson, type JsonLimits } from '../platform/http/json-limits.ts';
import { requestMetrics } from '../platform/http/request-metrics.ts';
import { hashSecret } from '../platform/secrets.ts';
import type { Logger } from '../platform/service/logging.ts';
import { WEBHOOK_PATH } from '../platform/telegram/webhook.ts';
import type { HandleUpdate } from './handle-update.ts';
import type { BotMetrics, UpdateOutcome } from './metrics.ts';
import { updateSchema } from './update-schema.ts';

/** Telegram's longest updates, a message that quotes another, are some tens of kilobytes. */
const MAX_UPDATE_BYTES = 1 << 20;
/** A message has at most a hundred entities and a hundred buttons. */
const UPDATE_LIMITS: JsonLimits = {
  depth: 64,
  values: 20_000,
  listItems: 5_000,
  objectMembers: 500,
  stringBytes: 256 * 1024,
};

/** Telegram sends an update again after anything but 2xx. */
const STATUSES: Record<UpdateOutcome, number> = {
  handled: 200,
  refused: 200,
  abandoned: 200,
  malformed: 400,
  unauthorized: 401,
  deferred: 503,
};

export interface WebhookParts {
  secret: string;
  handleUpdate: HandleUpdate;
  metrics: BotMetrics;
  registry: Registry;
  log: Logger;
}

async function readUpdate(request: IncomingMessage): Promise<Update | undefined> {
  try {
    const bytes = await getRawBody(request, { limit: MAX_UPDATE_BYTES });
    if (excessInJson(bytes, UPDATE_LIMITS)) return undefined;
    return updateSchema.parse(JSON.parse(bytes.toString())) as Update;
  } catch {
    return undefined;
  }
}

export function createWebhook({ secret, handleUpdate, metrics, registry, log }: WebhookParts): Koa {
  // Hashes are of one length, as the constant-time comparison requires.
  const digest = (text: string): Buffer => Buffer.from(hashSecret(text));
  const expected = digest(secret);

  async function receive(ctx: Koa.Context): Promise<UpdateOutcome> {
    const presented = digest(ctx.get('x-telegram-bot-api-secret-token'));
    if (!timingSafeEqual(presented, expected)) return 'unauthorized';
    const update = await readUpdate(ctx.req);
    return update ? handleUpdate(update) : 'malformed';
  }

  const app = new Koa();
  app.on('error', (error: unknown) => log.error({ error }, 'webhook request failed'));
  app.use(requestMetrics(registry));
  app.use(async (ctx) => {
    if (ctx.path !== WEBHOOK_PATH) return;
    const outcome = await receive(ctx);
    metrics.updates.inc({ outcome });
    ctx.status = STATUSES[outcome];
    // Telegram would read the body of a 200 as a call to make.
    if (ctx.status === 200) ctx.body = '';
    if (outcome === 'malformed') ctx.body = 'Expected a Telegram update, as JSON under 1 MiB.\n';
    if (outcome === 'deferred') ctx.set('retry-after', '5');
  });
  return app;
}
