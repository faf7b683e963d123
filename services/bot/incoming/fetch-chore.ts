import { setTimeout as sleep } from 'node:timers/promises';
import type { Intake } from '../../domain/documents/add-document.ts';
import {
  fetchArrival,
  hasArrivalsToFetch,
  leaseArrivals,
  type Fetching,
} from '../../domain/incoming/fetch-arrivals.ts';
import { withDeadline } from '../../platform/deadline.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { Rest, type Chore } from '../../platform/service/repeat.ts';
import { DRAIN_MS } from '../../platform/service/run-service.ts';
import type { WakeUp } from '../../platform/service/wake-up.ts';
import type { BotSettings } from '../settings.ts';
import { telegramFiles } from '../staff/telegram-files.ts';

/** Of different accounts, so that one client's large file holds up nobody else. */
const AT_ONCE = 4;
/** An update ends the rest, so only the files of another bot that has died wait for it. */
const REST_MS = 5_000;

export function fetchChore(
  { database, store, limits }: Intake,
  { policies, telegram }: BotSettings,
  afterUpdate: WakeUp,
  log: Logger,
): Chore {
  const files = telegramFiles(telegram);
  const fetching: Fetching = {
    intake: { database, store, limits: { ...limits, policy: policies.incoming } },
    policy: policies.incoming,
    maxTelegramBytes: files.limitMegabytes * 2 ** 20,
    fetch: ({ fileId, sizeBytes }, done) => files.open(fileId, sizeBytes, done),
  };
  const underWay = new Map<number, Promise<void>>();

  async function fillSlots(stopping: AbortSignal): Promise<void> {
    if (stopping.aborted || underWay.size >= AT_ONCE) return;
    for (const file of await leaseArrivals(
      database,
      [...underWay.keys()],
      AT_ONCE - underWay.size,
    )) {
      const work = fetchArrival(fetching, file)
        .catch((error: unknown) => log.error({ error }, 'a client’s file is left to its lease'))
        .finally(() => underWay.delete(file.accountId));
      underWay.set(file.accountId, work);
    }
  }

  return {
    name: 'fetch clients’ files',
    everyMs: 300,
    async run(stopping) {
      if (!(await hasArrivalsToFetch(database))) return new Rest(REST_MS, afterUpdate);
      await fillSlots(stopping);
      while (underWay.size > 0 && !stopping.aborted) {
        await Promise.race([...underWay.values(), sleep(300)]);
        await fillSlots(stopping);
      }
      return undefined;
    },
    // A file that takes longer is left to its lease.
    drain: () => withDeadline(Promise.all(underWay.values()), DRAIN_MS).catch(() => {}),
  };
}
