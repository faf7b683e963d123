import type { Lease, Notice, NoticeKind } from '../../domain/notices/lease-notices.ts';
import { passOnNotices } from '../../domain/notices/pass-on-notices.ts';
import {
  postponeNotices,
  releaseNotices,
  settleNotices,
  type Outcome,
} from '../../domain/notices/settle-notices.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { BotMetrics } from '../metrics.ts';
import type { Carrier, WordedNotice } from './handler.ts';

export interface DeliveryParts {
  database: Database;
  metrics: BotMetrics;
  log: Logger;
}

export interface Delivery<To, Message> {
  kind: NoticeKind;
  carrier: Carrier<To, Message>;
  lease: Lease;
}

/** Sends one message and records what became of it. A crash between the two sends it twice. */
export async function deliver<To, Message>(
  { database, metrics, log }: DeliveryParts,
  { kind, carrier, lease }: Delivery<To, Message>,
  stopping: AbortSignal,
): Promise<void> {
  const handler = carrier.handlers[kind];

  async function settle(
    notices: readonly Notice[],
    outcome: Outcome,
    worded?: WordedNotice<Message>,
  ): Promise<void> {
    if (handler?.forStaff && outcome !== 'sent') await passOnNotices(database, notices);
    const eventOf = worded?.eventOf;
    const isJournalled = eventOf && outcome !== 'dropped';
    await settleNotices(
      database,
      notices,
      outcome,
      isJournalled ? (n) => eventOf(n, outcome) : undefined,
    );
    metrics.notices.inc({ kind, outcome }, notices.length);
  }

  const reader = carrier.readerOf(lease);
  if (!handler || reader === undefined) return settle(lease.notices, 'dropped');
  const waitMs = await carrier.turn(reader, stopping);
  if (waitMs !== undefined) return releaseNotices(database, lease.notices, waitMs);

  let owed: readonly Notice[] = lease.notices;
  try {
    const worded = await handler.word(reader, lease.notices);
    if (!worded) return await settle(owed, 'dropped');
    const covered = new Set(worded.covers ?? owed);
    await settle(
      owed.filter((notice) => !covered.has(notice)),
      'dropped',
    );
    owed = [...covered];
    const outcome = await carrier.send(reader, worded);
    if (outcome === 'sent') await worded.onSent?.();
    await settle(owed, outcome, worded);
  } catch (error) {
    log.warn({ error, kind }, 'notice put off');
    const givenUp = await postponeNotices(database, owed, carrier.heed(reader, error));
    metrics.notices.inc({ kind, outcome: 'failed' }, givenUp);
    metrics.notices.inc({ kind, outcome: 'postponed' }, owed.length - givenUp);
  }
}
