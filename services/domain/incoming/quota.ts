import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { IncomingPolicy } from './policy.ts';

export const QUOTA_REFUSALS = ['not-accepted', 'too-large', 'day-limit', 'client-limit'] as const;
export type QuotaRefusal = (typeof QUOTA_REFUSALS)[number];

const usage = z.object({ dayFiles: z.number(), dayBytes: z.number(), keptBytes: z.number() });

export interface Offer {
  accountId: number;
  clientId: string;
  sizeBytes: number;
}

/**
 * Why the client may not send one more file, if it may not. Unfinished uploads count in full. In a
 * transaction, the answer holds until the commit, so files that come at once cannot pass a limit.
 */
export async function checkQuota(
  tx: Queries,
  { clientId, sizeBytes }: Offer,
  { accept, maxSize, perDay, perClient }: IncomingPolicy,
): Promise<QuotaRefusal | undefined> {
  if (!accept) return 'not-accepted';
  if (sizeBytes > maxSize) return 'too-large';
  await lockIncoming(tx, clientId);
  const used = await tx.one(sql.type(usage)`select * from incoming_usage(${clientId})`);
  if (used.dayFiles >= perDay.files || used.dayBytes + sizeBytes > perDay.size) return 'day-limit';
  return used.keptBytes + sizeBytes > perClient ? 'client-limit' : undefined;
}

export async function lockIncoming(tx: Queries, clientId: string): Promise<void> {
  await tx.query(sql.unsafe`
    select pg_advisory_xact_lock(hashtext('talon incoming'), hashtext(${clientId}))
  `);
}
