import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { IS_PAUSED } from '../../backups/pause.ts';
import type { Subject } from '../subject.ts';

const held = z.object({ hasRight: z.boolean(), paused: z.boolean(), turn: z.unknown() });

/**
 * Whether the account may have the document, or any of the sending's. Its row locks make a recall
 * or an unbinding wait for this transaction. The account's own requests take turns here too, so
 * that none slips past the reissue limit.
 */
export function holdRights(
  tx: Queries,
  order: { accountId: number } & Subject,
): Promise<{ hasRight: boolean; paused: boolean }> {
  const { accountId } = order;
  const [name, hold] =
    'sendingId' in order
      ? ['hold_sending', sql.fragment`hold_sending(${accountId}, ${order.sendingId})`]
      : ['hold_right', sql.fragment`hold_right(${accountId}, ${order.documentId})`];
  return tx.one(sql.prepared(name, held)`
    select pg_advisory_xact_lock(hashtextextended('talon links', ${accountId})) as turn,
      ${hold} as has_right, ${IS_PAUSED} as paused
  `);
}
