import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { recordEvents, type NewEvent } from '../../journal/events.ts';

export type LinkSelection =
  | { documentIds: readonly string[] }
  /** The links of the accounts that this document is no longer for. */
  | { unchosenOf: string }
  | { accountId: number; clientId: string }
  | { linkId: number };

export const REVOCATION_REASONS = [
  'reissued',
  'recalled',
  'unbound',
  'unchosen',
  'restored',
  'retention',
] as const;

export interface Revocation extends Pick<NewEvent, 'actor' | 'address' | 'userAgent'> {
  reason: (typeof REVOCATION_REASONS)[number];
}

const revoked = z.object({
  linkId: z.number(),
  accountId: z.number(),
  documentId: z.string(),
  clientId: z.string().nullable(),
  attemptId: z.string().nullable(),
  tokenPrefix: z.string(),
  policyHash: z.string(),
});

function condition(selection: LinkSelection): FragmentSqlToken {
  if ('linkId' in selection) return sql.fragment`links.id = ${selection.linkId}`;
  if ('documentIds' in selection) {
    return sql.fragment`links.document_id = any(${sql.array(selection.documentIds, 'uuid')})`;
  }
  if ('unchosenOf' in selection) {
    return sql.fragment`
      documents.id = ${selection.unchosenOf} and not is_chosen(links.account_id, documents.chosen_ids)
    `;
  }
  const { accountId, clientId } = selection;
  return sql.fragment`links.account_id = ${accountId} and documents.client_id = ${clientId}`;
}

/**
 * Ends links, spent or not, and their attempts. Raising the version makes any commit that an issuer
 * is preparing fail, and the issuer's next sweep cuts the link's open streams.
 *
 * Call it after the statement that removes the access, such as a recall, in the same transaction.
 * That statement waits for any link being issued (see `hold_right` in schema.sql), so no new link
 * is missed here.
 */
export async function revokeLinks(
  tx: Queries,
  selection: LinkSelection,
  revocation: Revocation,
): Promise<number> {
  const links = await tx.any(sql.type(revoked)`
    update links
    set revoked_at = now(), revoked_reason = ${revocation.reason}, version = version + 1
    from documents
    where documents.id = links.document_id and links.revoked_at is null and ${condition(selection)}
    returning links.id as link_id, links.account_id, links.document_id, documents.client_id,
      links.attempt ->> 'id' as attempt_id, links.policy_hash,
      left(encode(links.token_hash, 'hex'), 8) as token_prefix
  `);
  await recordEvents(
    tx,
    links.map((link) => ({ type: 'revoked', ...link, ...revocation })),
  );
  return links.length;
}
