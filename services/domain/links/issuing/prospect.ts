import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import type { Link } from '../link.ts';
import type { Subject } from '../subject.ts';

/**
 * What an account would get if it asked for a link now. The SQL functions `link_prospect` and
 * `bundle_prospect` compute it.
 */
export const prospect = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('open') }),
  /** `until` is null if the policy allows no second link at all. */
  z.object({ kind: z.literal('limit'), until: z.number().nullable() }),
  z.object({ kind: z.literal('paused') }),
  /** `correctionId` is the corrected version, to which the account has access. */
  z.object({ kind: z.literal('corrected'), correctionId: z.string() }),
  z.object({ kind: z.literal('recalled') }),
  z.object({ kind: z.literal('deleted') }),
  /** The account has no access, so it is not told whether the document exists or was recalled. */
  z.object({ kind: z.literal('no-right') }),
]);
export type Prospect = z.output<typeof prospect>;
export type Limit = Extract<Prospect, { kind: 'limit' }>;

export function readProspect(
  queries: Queries,
  order: { accountId: number } & Subject,
): Promise<Prospect> {
  const [name, id] =
    'sendingId' in order
      ? ['bundle_prospect', order.sendingId]
      : ['link_prospect', order.documentId];
  return queries.oneFirst(sql.prepared(name, z.object({ prospect }))`
    select ${sql.identifier([name])}(${order.accountId}, ${id}) as prospect
  `);
}

/**
 * The reissue limit, if the account has reached it with this link. It needs no query, unlike
 * `readProspect`, but holds only for a link that has not been revoked.
 */
export function limitAfter({ terms, nextLinkAt, now }: Link): Limit | undefined {
  if (terms.reissueCount === 0) return { kind: 'limit', until: null };
  return nextLinkAt !== null && nextLinkAt > now ? { kind: 'limit', until: nextLinkAt } : undefined;
}

/** Times are shown to the minute, and a client who asks again at the time shown must succeed. */
export const roundUpToMinute = (ms: number): number => Math.ceil(ms / 60_000) * 60_000;

/** Whether "I received it" counts. A withdrawn document must not go on record as received. */
export const MAY_CONFIRM: Record<Prospect['kind'], boolean> = {
  open: true,
  limit: true,
  paused: true,
  deleted: true,
  corrected: false,
  recalled: false,
  'no-right': false,
};
