import { settledUpTo } from '../../domain/journal/horizon.ts';
import { createKeyWrapper } from '../../domain/store/encryption/key-wrapper.ts';
import { queueEvents, surveySubscriptions } from '../../domain/subscriptions/queue-events.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { Rest, type Chore } from '../../platform/service/repeat.ts';
import { createTasks } from '../../platform/service/tasks.ts';
import type { BotMetrics } from '../metrics.ts';
import type { BotSettings } from '../settings.ts';

const POLL_MS = 400;
/** A new subscription's cursor waits for the next look, so a slower pace loses nothing. */
const REST_WITH_NONE_MS = 1_200;

/** Sends the due events of one subscription. */
export type SendEvents = (id: string, stopping: AbortSignal) => Promise<void>;

/** An office without subscriptions does not pay for the guard and the signing library in memory. */
export function lazySender(
  settings: BotSettings,
  database: Database,
  { subscriptionAttempts }: BotMetrics,
): SendEvents {
  let loading: Promise<SendEvents> | undefined;
  async function load(): Promise<SendEvents> {
    const { hostNetwork, sendEvents } = await import('./send-events.ts');
    return sendEvents.bind(null, {
      database,
      keys: createKeyWrapper(settings.documentKey, settings.retiredDocumentKeys),
      network: hostNetwork(settings.endpointRules, settings.caCertificate),
      onAttempt: (outcome) => subscriptionAttempts.inc({ outcome }),
    });
  }
  return async (id, stopping) => (await (loading ??= load()))(id, stopping);
}

/** Each subscription has its own sender, so one that hangs holds up no other. */
export function subscriptionChore(database: Database, send: SendEvents): Chore {
  const senders = createTasks();
  return {
    name: 'send events to subscribers',
    everyMs: POLL_MS,
    async run(stopping) {
      const live = await surveySubscriptions(database);
      const start = (id: string): void => senders.start(id, () => send(id, stopping));
      for (const { id, isDue } of live) if (isDue) start(id);

      const behind = live.filter(({ isBehind }) => isBehind);
      if (behind.length > 0) {
        const horizon = await settledUpTo(database, Math.min(...behind.map((s) => s.passedId)));
        for (const each of behind) if (await queueEvents(database, each, horizon)) start(each.id);
      }
      senders.throwFailure();
      return live.length === 0 && new Rest(REST_WITH_NONE_MS);
    },
    drain: senders.drain,
  };
}
