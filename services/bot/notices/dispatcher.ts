import { setTimeout as sleep } from 'node:timers/promises';
import {
  leaseNotices,
  dueKinds,
  isArriving,
  type NoticeKind,
} from '../../domain/notices/lease-notices.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { deliver, type DeliveryParts } from './deliver.ts';
import type { NoticeHandler, NoticeHandlers } from './handler.ts';

/** Enough to use Telegram's rate over a slow line. A crash repeats no more than these. */
export const MAX_IN_FLIGHT = 10;
const POLL_MS = 300;

/** One look serves every kind. Each has its own dispatcher, so that a month-end burst holds up no other. */
export function noticeChore(parts: DeliveryParts, handlers: NoticeHandlers): Chore {
  const dispatchers = new Map<NoticeKind, Promise<unknown>>();

  /** The chore's next run throws them, so that a run of failures is logged once. */
  const failures: unknown[] = [];

  function startDispatcher(kind: NoticeKind, stopping: AbortSignal): void {
    const dispatcher = sendDue(parts, kind, handlers[kind], stopping)
      .catch((error: unknown) => failures.push(error))
      .finally(() => dispatchers.delete(kind));
    dispatchers.set(kind, dispatcher);
  }

  return {
    name: 'send notices',
    everyMs: POLL_MS,
    async run(stopping) {
      const failed = failures.splice(0);
      for (const kind of await dueKinds(parts.database)) {
        if (!dispatchers.has(kind)) startDispatcher(kind, stopping);
      }
      if (failed.length > 0) throw failed[0];
    },
    drain: () => Promise.all(dispatchers.values()),
  };
}

/** Leases more as messages go out, so that one slow chat does not hold up the rest. */
async function sendDue(
  parts: DeliveryParts,
  kind: NoticeKind,
  handler: NoticeHandler,
  stopping: AbortSignal,
): Promise<void> {
  const inFlight = new Set<Promise<void>>();
  try {
    while (!stopping.aborted) {
      const terms = { kind, folding: handler.folding, maxMessages: MAX_IN_FLIGHT - inFlight.size };
      for (const lease of await leaseNotices(parts.database, terms)) {
        const delivery: Promise<void> = deliver(parts, { kind, handler, lease }, stopping)
          .catch((error: unknown) => parts.log.error({ error, kind }, 'notice left to its lease'))
          .finally(() => inFlight.delete(delivery));
        inFlight.add(delivery);
      }
      if (inFlight.size === 0) return;
      if (handler.yields && (await isArriving(parts.database, kind))) return;
      do await Promise.race([...inFlight, sleep(POLL_MS)]);
      while (inFlight.size > MAX_IN_FLIGHT / 2);
    }
  } finally {
    await Promise.all(inFlight);
  }
}
