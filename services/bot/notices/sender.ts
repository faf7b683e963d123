import { claimNotices, dueKinds, type NoticeKind } from '../../domain/notices/claim-notices.ts';
import type { Chore } from '../../platform/repeat.ts';
import { deliver, type Delivery, type DeliveryParts } from './deliver.ts';
import type { NoticeHandler, NoticeHandlers } from './handler.ts';

/** About a second's worth, so that a month-end burst keeps other kinds waiting no longer. */
const MESSAGES_PER_KIND = 16;

/** Sends owed notices in rounds until none is due. Any number of processes may run it. */
export function noticeSender(parts: DeliveryParts, handlers: NoticeHandlers): Chore {
  const { database } = parts;
  const table = Object.entries(handlers) as [NoticeKind, NoticeHandler][];

  async function claimRound(): Promise<Delivery[]> {
    const due = await dueKinds(database);
    const round: Delivery[] = [];
    for (const [kind, handler] of table.filter(([kind]) => due.includes(kind))) {
      const request = { kind, folding: handler.folding, maxClaims: MESSAGES_PER_KIND };
      for (const claim of await claimNotices(database, request))
        round.push({ kind, handler, claim });
    }
    return round;
  }

  return {
    name: 'send notices',
    everyMs: 250,
    async run(stopping) {
      while (!stopping.aborted) {
        const round = await claimRound();
        if (round.length === 0) return;
        const deliveries = round.map((delivery) => deliver(parts, delivery, stopping));
        // None may be left running when one fails, or a stop would cut it off.
        await Promise.allSettled(deliveries);
        await Promise.all(deliveries);
      }
    },
  };
}
