import { setTimeout as sleep } from 'node:timers/promises';
import { claimNotices, isArriving, type NoticeKind } from '../../domain/notices/claim-notices.ts';
import type { Chore } from '../../platform/repeat.ts';
import { deliver, type DeliveryParts } from './deliver.ts';
import type { NoticeHandler, NoticeHandlers } from './handler.ts';

/** Enough to use Telegram's rate over a slow line. A crash repeats no more than these. */
export const MAX_IN_FLIGHT = 10;
const POLL_MS = 300;

/** A chore for each kind, so that a month-end burst keeps no other kind waiting. */
export function noticeSenders(parts: DeliveryParts, handlers: NoticeHandlers): Chore[] {
  const table = Object.entries(handlers) as [NoticeKind, NoticeHandler][];
  return table.map(([kind, handler]) => ({
    name: `send ${kind} notices`,
    everyMs: POLL_MS,
    run: (stopping) => sendDue(parts, kind, handler, stopping),
  }));
}

/** Claims more as messages go out, so that one slow chat does not hold up the rest. */
async function sendDue(
  parts: DeliveryParts,
  kind: NoticeKind,
  handler: NoticeHandler,
  stopping: AbortSignal,
): Promise<void> {
  const inFlight = new Set<Promise<void>>();
  try {
    while (!stopping.aborted) {
      const request = { kind, folding: handler.folding, maxClaims: MAX_IN_FLIGHT - inFlight.size };
      for (const claim of await claimNotices(parts.database, request)) {
        const delivery: Promise<void> = deliver(parts, { kind, handler, claim }, stopping)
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
