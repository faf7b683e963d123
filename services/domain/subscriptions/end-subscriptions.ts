import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Acting } from '../journal/acting.ts';
import { recordEvents } from '../journal/events.ts';
import type { DISABLED_REASONS } from './subscription-records.ts';

const ids = z.object({ id: z.string() });

/** Deletes the subscriptions `s` that meet a condition, and says how many. */
export async function endSubscriptions(
  tx: Queries,
  condition: FragmentSqlToken,
  why: Acting & { reason?: 'maker-left' },
): Promise<number> {
  const ended = await tx.anyFirst(
    sql.type(ids)`delete from subscriptions s where ${condition} returning id`,
  );
  await recordEvents(
    tx,
    ended.map((id) => ({ type: 'subscription-removed', ...why, details: { subscriptionId: id } })),
  );
  return ended.length;
}

/** A maker who is only held after a restore has not left. */
export async function endLeaversSubscriptions(tx: Queries, acting: Acting): Promise<void> {
  const hasLeft = sql.fragment`s.created_by in (
    select 'staff:' || id from staff where removed_at is not null
    union all select 'key:' || id from api_keys where revoked_at is not null
  )`;
  await endSubscriptions(tx, hasLeft, { ...acting, reason: 'maker-left' });
}

/** Each keeps its queue and its place in the journal, so a retry misses nothing. */
export async function disableSubscriptions(
  tx: Queries,
  condition: FragmentSqlToken,
  reason: (typeof DISABLED_REASONS)[number],
): Promise<void> {
  const disabled = await tx.anyFirst(sql.type(ids)`
    update subscriptions set disabled_reason = ${reason}
    where disabled_reason is null and ${condition}
    returning id
  `);
  await recordEvents(
    tx,
    disabled.map((id) => ({
      type: 'subscription-disabled',
      reason,
      details: { subscriptionId: id },
    })),
  );
}
