import type { WebhookRecord } from '../../domain/webhook/webhook-record.ts';
import type { WebhookDifference, WebhookState } from '../../domain/webhook/webhook-state.ts';
import type { WebhookInfo } from './ask-telegram.ts';

const MAX_HOST_LENGTH = 80;

export type Verdict =
  | { state: Exclude<WebhookState, 'hijacked'> }
  | { state: 'hijacked'; host: string; difference: WebhookDifference };

export interface ExpectedWebhook {
  url: string | null;
  hasCertificate: boolean | null;
  allowedUpdates: readonly string[] | null;
}

export interface Evidence {
  info: WebhookInfo;
  /** By today's settings. */
  expected: ExpectedWebhook;
  /** What was last set, unless Postgres has not told yet. */
  record: WebhookRecord | undefined;
  isAddressForeign: boolean;
}

/** A stranger wrote this, and its path may hold our token. The end of a long name says the most. */
function hostOf(url: string): string {
  const hostname = URL.parse(url.includes('://') ? url : `https://${url}`)?.hostname;
  if (!hostname) return 'unreadable';
  const plain = hostname.toLowerCase().replace(/[^a-z0-9.-]/g, '-');
  return plain.length > MAX_HOST_LENGTH ? `...${plain.slice(3 - MAX_HOST_LENGTH)}` : plain;
}

function differenceFrom(
  expected: ExpectedWebhook,
  info: WebhookInfo,
): WebhookDifference | undefined {
  if (info.url !== expected.url) return 'url';
  if (info.has_custom_certificate !== expected.hasCertificate) return 'certificate';
  const others = new Set(info.allowed_updates).symmetricDifference(
    new Set(expected.allowedUpdates),
  );
  return others.size > 0 ? 'allowed_updates' : undefined;
}

export function judgeWebhook({ info, expected, record, isAddressForeign }: Evidence): Verdict {
  const difference = differenceFrom(expected, info);
  // Whatever the bot pointed at before it came to this appliance is no hijack.
  if (difference && record?.setAt === null) return { state: 'unset' };
  if (info.url === '') return { state: 'removed' };
  if (difference !== 'url' && isAddressForeign) {
    return { state: 'hijacked', host: hostOf(info.ip_address ?? ''), difference: 'ip_address' };
  }
  if (!difference) return { state: 'ok' };
  const isOutdated = record && !differenceFrom(record, info);
  return {
    state: 'hijacked',
    host: hostOf(info.url),
    difference: isOutdated ? 'outdated' : difference,
  };
}
