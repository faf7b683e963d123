import { setTimeout as sleep } from 'node:timers/promises';
import { isDownloadRush } from '../../domain/notices/download-rush.ts';
import {
  leaseNotices,
  dueKinds,
  type CarryingChannel,
  type NoticeKind,
} from '../../domain/notices/lease-notices.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { createTasks } from '../../platform/service/tasks.ts';
import { deliver, type DeliveryParts } from './deliver.ts';
import type { Carrier } from './handler.ts';

const POLL_MS = 300;
const PAUSE_IN_RUSH_MS = 1_000;

/** Sends the due notices of one kind until none is left. */
export type Dispatch = (kind: NoticeKind, stopping: AbortSignal) => Promise<void>;

/**
 * One look serves every kind and channel. Each pair has its own dispatcher, so that neither a
 * month-end burst nor one channel's outage holds up anything else.
 */
export function noticeChore(
  database: Database,
  channels: Record<CarryingChannel, Dispatch>,
): Chore {
  const dispatchers = createTasks();
  return {
    name: 'send notices',
    everyMs: POLL_MS,
    async run(stopping) {
      for (const { kind, channel } of await dueKinds(database)) {
        dispatchers.start(`${channel} ${kind}`, () => channels[channel](kind, stopping));
      }
      dispatchers.throwFailure();
    },
    drain: dispatchers.drain,
  };
}

/** Leases more as messages go out, so that one slow chat does not hold up the rest. */
export async function sendDue<To, Message>(
  parts: DeliveryParts,
  carrier: Carrier<To, Message>,
  kind: NoticeKind,
  stopping: AbortSignal,
): Promise<void> {
  const { channel, maxInFlight } = carrier;
  const { folding, yields } = carrier.handlers[kind] ?? {};
  const inFlight = new Set<Promise<void>>();
  try {
    while (!stopping.aborted) {
      if (yields && (await isDownloadRush(parts.database))) {
        return await sleep(PAUSE_IN_RUSH_MS, undefined, { signal: stopping }).catch(() => {});
      }
      const terms = { kind, channel, folding, maxMessages: maxInFlight - inFlight.size };
      for (const lease of await leaseNotices(parts.database, terms)) {
        const delivery: Promise<void> = deliver(parts, { kind, carrier, lease }, stopping)
          .catch((error: unknown) => parts.log.error({ error, kind }, 'notice left to its lease'))
          .finally(() => inFlight.delete(delivery));
        inFlight.add(delivery);
      }
      if (inFlight.size === 0) return;
      do await Promise.race([...inFlight, sleep(POLL_MS)]);
      while (inFlight.size > maxInFlight / 2);
    }
  } finally {
    await Promise.all(inFlight);
  }
}
