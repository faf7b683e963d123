import { lookup } from 'node:dns/promises';
import { isIPv4 } from 'node:net';
import type { WebhookTarget } from '../state-file.ts';
import type { Bot } from '../telegram/bot.ts';
import { Refusal } from '../telegram/refusal.ts';
import type { Method, Parameters } from './parameters.ts';

const PORTS = ['', '80', '88', '8443'];

async function readTarget({ network }: Bot, parameters: Parameters): Promise<WebhookTarget> {
  const written = parameters.text('url');
  const url = URL.parse(written.includes('://') ? written : `https://${written}`);
  if (url === null) throw Refusal.badRequest('invalid webhook URL specified');
  const secret = parameters.text('secret_token');
  if (secret.length > 256) throw Refusal.badRequest('secret token is too long');
  if (!/^[\w-]*$/.test(secret)) {
    throw Refusal.badRequest('secret token contains unallowed characters');
  }
  const bad = (reason: string): Refusal => Refusal.badRequest(`bad webhook: ${reason}`);
  if (!network.reaches(url)) {
    if (url.protocol !== 'https:') throw bad('An HTTPS URL must be provided for webhook');
    if (!PORTS.includes(url.port)) {
      throw bad('Webhook can be set up only on ports 80, 88, 443 or 8443');
    }
    if (url.hostname.startsWith('[')) throw bad('IPv6-only addresses are not allowed');
  }
  const ipAddress = parameters.text('ip_address') || undefined;
  if (ipAddress && !isIPv4(ipAddress)) throw bad('Invalid IP address specified');
  return {
    url: url.href,
    secret,
    ipAddress,
    certificate: await parameters.file('certificate')?.text(),
    maxConnections: Math.min(100, Math.max(1, parameters.integer('max_connections') ?? 40)),
  };
}

async function replaceWebhook(bot: Bot, parameters: Parameters, wanted: boolean): Promise<true> {
  const { state, webhook } = bot;
  if (parameters.flag('drop_pending_updates')) webhook.dropPending();
  try {
    state.data.webhook = wanted ? await readTarget(bot, parameters) : undefined;
    const kinds = parameters.json('allowed_updates', 'allowed_updates');
    // Left out, the list stays as it was; empty, it means every kind.
    if (Array.isArray(kinds)) {
      state.data.allowedUpdates = kinds.length > 0 ? kinds.map(String) : undefined;
    }
    return true;
  } catch (error) {
    // Telegram removes the old webhook before it looks at the new one.
    state.data.webhook = undefined;
    throw error;
  } finally {
    webhook.changed();
    await state.save();
  }
}

/** A foreign name is never resolved: it is shown at an address kept for documentation. */
async function addressOf({ network }: Bot, target: WebhookTarget): Promise<string> {
  const url = new URL(target.url);
  if (isIPv4(url.hostname)) return url.hostname;
  return network.reaches(url) ? (await lookup(url.hostname, 4)).address : '192.0.2.1';
}

export const webhookMethods: Record<string, Method> = {
  setWebhook: (bot, parameters) => replaceWebhook(bot, parameters, parameters.text('url') !== ''),
  deleteWebhook: (bot, parameters) => replaceWebhook(bot, parameters, false),

  /** Answers at once, whatever the `timeout`. */
  getUpdates({ state, webhook }, parameters) {
    if (state.data.webhook) {
      throw new Refusal(409, "Conflict: can't use getUpdates method while webhook is active");
    }
    return webhook.takeFrom(parameters.integer('offset') ?? 0).slice(0, 100);
  },

  async getWebhookInfo(bot) {
    const { webhook: target, allowedUpdates } = bot.state.data;
    const { pendingCount, lastError } = bot.webhook;
    return {
      url: target?.url ?? '',
      has_custom_certificate: target?.certificate !== undefined,
      pending_update_count: pendingCount,
      last_error_date: lastError?.date,
      last_error_message: lastError?.message,
      max_connections: target?.maxConnections,
      ip_address: target && (target.ipAddress ?? (await addressOf(bot, target))),
      allowed_updates: allowedUpdates,
    };
  },
};
