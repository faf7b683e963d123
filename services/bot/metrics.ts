import { Counter, Gauge, type Registry } from 'prom-client';
import { linkRequestCounter } from '../domain/links/issuing/request-counter.ts';
import { NOTICE_KINDS } from '../domain/notices/lease-notices.ts';
import { OUTCOMES } from '../domain/notices/settle-notices.ts';
import { ATTEMPT_OUTCOMES } from '../domain/subscriptions/subscription-records.ts';

const UPDATE_OUTCOMES = [
  'handled',
  'unauthorized',
  'malformed',
  'deferred',
  'refused',
  'abandoned',
] as const;
export type UpdateOutcome = (typeof UPDATE_OUTCOMES)[number];

export interface BotMetrics {
  updates: Counter<'outcome'>;
  linkRequests: Counter<'outcome'>;
  flooded: Counter;
  wrongCodes: Counter;
  notices: Counter<'kind' | 'outcome'>;
  subscriptionAttempts: Counter<'outcome'>;
  stuckSubscriptions: Gauge<'state'>;
  owedNotices: Gauge;
  oldestNoticeSeconds: Gauge;
}

/** Every counter's series exists from the start, so that an alert sees its first increase. */
export function createMetrics(registry: Registry): BotMetrics {
  const registers = [registry];
  const metrics: BotMetrics = {
    updates: new Counter({
      name: 'talon_webhook_updates_total',
      help: 'Requests to the webhook, by what became of them.',
      labelNames: ['outcome'],
      registers,
    }),
    linkRequests: linkRequestCounter(registry),
    flooded: new Counter({
      name: 'talon_flooded_updates_total',
      help: "Updates dropped by an account's flood limit.",
      registers,
    }),
    wrongCodes: new Counter({
      name: 'talon_wrong_invitation_codes_total',
      help: 'Invitation codes that were unknown, or came past the guess limit.',
      registers,
    }),
    notices: new Counter({
      name: 'talon_notices_total',
      help: 'Notices that were settled, or put off after a failure.',
      labelNames: ['kind', 'outcome'],
      registers,
    }),
    subscriptionAttempts: new Counter({
      name: 'talon_subscription_attempts_total',
      help: 'Events posted to subscribers, by how each attempt ended',
      labelNames: ['outcome'],
      registers,
    }),
    // It has no series until it is measured, so a restart does not pass for a recovery.
    stuckSubscriptions: new Gauge({
      name: 'talon_subscriptions_stuck',
      help: 'Subscriptions that are disabled, or have been failing for over an hour.',
      labelNames: ['state'],
      registers,
    }),
    owedNotices: new Gauge({
      name: 'talon_notices_owed',
      help: 'Notices not yet settled.',
      registers,
    }),
    oldestNoticeSeconds: new Gauge({
      name: 'talon_notices_oldest_age_seconds',
      help: 'How long the oldest owed notice has waited.',
      registers,
    }),
  };
  for (const outcome of UPDATE_OUTCOMES) metrics.updates.inc({ outcome }, 0);
  for (const kind of NOTICE_KINDS) {
    for (const outcome of [...OUTCOMES, 'postponed']) metrics.notices.inc({ kind, outcome }, 0);
  }
  for (const outcome of ATTEMPT_OUTCOMES) metrics.subscriptionAttempts.inc({ outcome }, 0);
  return metrics;
}
