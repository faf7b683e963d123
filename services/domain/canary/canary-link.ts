import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import type { LinkTerms } from '../links/policy.ts';

/** Its own, so that no policy of the office can make a walk fail. */
const TERMS: LinkTerms = {
  ttlMs: 60_000,
  retryCap: 0,
  reissueCount: 0,
  reissueWindowMs: 0,
  leaseMs: 30_000,
  settleWindowMs: 0,
  settleRepeats: 0,
  budgetRequests: 2,
  budgetTimesSize: 2,
  budgetPlusBytes: 0,
};

export interface CanaryLink {
  token: string;
  /** Of the document, in hex. */
  sha256: string;
}

/** Throws while the office has not made the document. */
export async function issueCanaryLink(database: Queries): Promise<CanaryLink> {
  const token = mintSecret();
  const sha256 = await database.oneFirst(sql.type(z.object({ sha256: z.string() }))`
    select encode(
      issue_canary_link(decode(${hashSecret(token)}, 'hex'), ${JSON.stringify(TERMS)}::jsonb), 'hex'
    ) as sha256
  `);
  return { token, sha256 };
}

export async function removeCanaryLinks(database: Queries): Promise<void> {
  await database.query(sql.unsafe`select remove_canary_links()`);
}
