import { createSecureContext } from 'node:tls';
import { Webhook } from 'standardwebhooks';
import type { JournalEvent } from '../../domain/journal/read-journal.ts';
import type { KeyWrapper } from '../../domain/store/encryption/key-wrapper.ts';
import {
  ATTEMPT_DEADLINE_MS,
  leaseRound,
  settleRound,
  type EventAttempt,
  type EventRound,
} from '../../domain/subscriptions/rounds.ts';
import type { EndpointRules } from '../../domain/subscriptions/settings.ts';
import { readSigningSecret } from '../../domain/subscriptions/signing-secret.ts';
import { createHostReach } from '../../platform/egress/host-reach.ts';
import { trustedCas } from '../../platform/http/served-certificate.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { openEndpoint, type Answer, type Endpoint, type Network } from './endpoint.ts';

export interface SendingParts {
  database: Database;
  keys: KeyWrapper;
  network: Network;
  onAttempt(outcome: EventAttempt['outcome']): void;
}

export function hostNetwork(rules: EndpointRules, caCertificate: string | undefined): Network {
  const ca = trustedCas(caCertificate);
  return {
    rules,
    reach: createHostReach({ appliance: rules.appliance, exceptions: [], connectMs: 4_000 }),
    secureContext: ca && createSecureContext({ ca }),
  };
}

/** The request of the Standard Webhooks specification. Its id is the same at every attempt. */
function signed(
  subscriptionId: string,
  secret: string,
  event: JournalEvent,
): [headers: Record<string, string>, body: string] {
  const [id, now] = [`msg_${subscriptionId.replaceAll('-', '')}_${event.id}`, new Date()];
  const body = JSON.stringify({ type: event.type, timestamp: event.at, data: event });
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Talon',
    'webhook-id': id,
    'webhook-timestamp': String(Math.floor(+now / 1_000)),
    'webhook-signature': new Webhook(secret).sign(id, now, body),
  };
  return [headers, body];
}

async function attemptAll(
  { subscription, events }: EventRound,
  endpoint: Endpoint,
  keys: KeyWrapper,
  stopping: AbortSignal,
): Promise<EventAttempt[]> {
  const secret = readSigningSecret(keys, subscription);
  const attempts = events.map(async (event) => {
    const [at, startedAt] = [new Date(), performance.now()];
    const deadline = AbortSignal.timeout(ATTEMPT_DEADLINE_MS);
    const answer: Answer = secret
      ? await endpoint.post(
          ...signed(subscription.id, secret, event),
          AbortSignal.any([stopping, deadline]),
        )
      : { outcome: 'secret-lost', status: null };
    // A shutdown is no fault of the subscriber's.
    if (answer.outcome === 'timeout' && !deadline.aborted) return [];
    return [
      { ...answer, event: event.id, at, durationMs: Math.round(performance.now() - startedAt) },
    ];
  });
  return (await Promise.all(attempts)).flat();
}

/** Sends one subscription's events until none is due. */
export async function sendEvents(
  parts: SendingParts,
  id: string,
  stopping: AbortSignal,
): Promise<void> {
  let round = await leaseRound(parts.database, id);
  if (!round) return;
  using endpoint = openEndpoint(round.subscription.url, parts.network);
  while (round) {
    const attempts = await attemptAll(round, endpoint, parts.keys, stopping);
    for (const { outcome } of attempts) parts.onAttempt(outcome);
    await settleRound(parts.database, round, attempts);
    round = stopping.aborted ? null : await leaseRound(parts.database, id);
  }
}
