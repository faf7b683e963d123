import type { Api } from 'grammy';
import { recordBlocked } from '../../domain/directory/remember-account.ts';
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
import { telegramFailure } from '../../platform/telegram/api.ts';
import type { Pacer } from '../../platform/telegram/pacer.ts';
import { editMessage, sendMessage } from '../message.ts';
import type { BotMetrics } from '../metrics.ts';
import type { ReaderOf } from '../reader.ts';
import type { WordedNotice, NoticeHandler } from './handler.ts';

export interface DeliveryParts {
  database: Database;
  /** A client that does not retry: a notice waits in Postgres, not in memory. */
  api: Api;
  pacer: Pacer;
  readerOf: ReaderOf;
  metrics: BotMetrics;
  log: Logger;
}

export interface Delivery {
  kind: NoticeKind;
  handler: NoticeHandler;
  lease: Lease;
}

/** Sends one message and records what became of it. A crash between the two sends it twice. */
export async function deliver(
  parts: DeliveryParts,
  { kind, handler, lease }: Delivery,
  stopping: AbortSignal,
): Promise<void> {
  const { database, pacer, readerOf, metrics, log } = parts;
  const { accountId, telegramId, language, blocked } = lease;

  async function settle(
    notices: readonly Notice[],
    outcome: Outcome,
    worded?: WordedNotice,
  ): Promise<void> {
    if (handler.forStaff && outcome !== 'sent') await passOnNotices(database, notices);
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

  if (telegramId === null) return settle(lease.notices, 'dropped');
  if (!blocked && !(await pacer.turn(telegramId, stopping))) {
    return releaseNotices(database, lease.notices, pacer.waitMs(telegramId));
  }

  let owed: readonly Notice[] = lease.notices;
  try {
    const worded = await handler.word(
      readerOf({ id: accountId, telegramId, language }),
      lease.notices,
    );
    if (!worded) return await settle(owed, 'dropped');
    const covered = new Set(worded.covers ?? owed);
    await settle(
      owed.filter((notice) => !covered.has(notice)),
      'dropped',
    );
    owed = [...covered];
    await settle(owed, blocked ? 'blocked' : await send(parts, telegramId, worded), worded);
  } catch (error) {
    const failure = telegramFailure(error);
    const retryAfterMs = failure?.kind === 'throttled' ? failure.retryAfterMs : undefined;
    if (retryAfterMs !== undefined) pacer.pause(telegramId, retryAfterMs);
    log.warn({ error, kind }, 'notice put off');
    const givenUp = await postponeNotices(database, owed, retryAfterMs);
    metrics.notices.inc({ kind, outcome: 'failed' }, givenUp);
    metrics.notices.inc({ kind, outcome: 'postponed' }, owed.length - givenUp);
  }
}

/** Throws when another try could end differently. */
async function send(
  { api, database, log }: DeliveryParts,
  chatId: number,
  { message, replaces, onSent }: WordedNotice,
): Promise<Outcome> {
  try {
    if (replaces === undefined) await sendMessage(api, chatId, message);
    else await editMessage(api, chatId, replaces, message);
    await onSent?.();
    return 'sent';
  } catch (error) {
    switch (telegramFailure(error)?.kind) {
      case 'blocked':
        await recordBlocked(database, chatId);
        return 'blocked';
      case 'refused':
        log.error({ error }, 'Telegram refused a notice');
        return 'failed';
      default:
        throw error;
    }
  }
}
