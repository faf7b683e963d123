import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import { recordEvents, type NewEvent } from '../../journal/events.ts';

export type LinkSelection =
  | { documentIds: readonly string[] }
  /** The links of the accounts that this document is no longer for. */
  | { unchosenOf: string }
  | { accountId: number; clientId: string }
  | { linkIds: readonly number[] };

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
  documentIds: z.array(z.string()),
  clientId: z.string().nullable(),
  attemptId: z.string().nullable(),
  tokenPrefix: z.string(),
  policyHash: z.string(),
});

/** A condition on `links`, and on `documents` as its `document_id` names them. */
function condition(selection: LinkSelection): FragmentSqlToken {
  if ('linkIds' in selection) {
    return sql.fragment`links.id = any(${sql.array(selection.linkIds, 'int8')})`;
  }
  if ('accountId' in selection) {
    const { accountId, clientId } = selection;
    return sql.fragment`links.id = any(array(
      select link_id from link_documents where account_id = ${accountId} and is_live
    )) and documents.client_id = ${clientId}`;
  }
  const isLost =
    'documentIds' in selection
      ? sql.fragment`document_id = any(${sql.array(selection.documentIds, 'uuid')})`
      : sql.fragment`document_id = ${selection.unchosenOf} and not is_chosen(
          account_id, (select chosen_ids from documents where id = ${selection.unchosenOf})
        )`;
  return sql.fragment`links.id = any(array(select link_id from link_documents where ${isLost}))`;
}

/** Undefined if the selection is not by document. */
function lostDocuments(selection: LinkSelection): Set<string> | undefined {
  if ('documentIds' in selection) return new Set(selection.documentIds);
  return 'unchosenOf' in selection ? new Set([selection.unchosenOf]) : undefined;
}

/**
 * Ends links, spent or not, and their attempts. A bundle's link ends with any of its documents.
 * Raising the version makes any commit that an issuer is preparing fail, and the issuer's next
 * sweep cuts the link's open streams.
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
    returning links.id as link_id, links.account_id, documents.client_id,
      to_json(array(select document_id from link_documents where link_id = links.id)) as document_ids,
      links.attempt ->> 'id' as attempt_id, links.policy_hash,
      left(encode(links.token_hash, 'hex'), 8) as token_prefix
  `);
  const lost = lostDocuments(selection);
  await recordEvents(
    tx,
    links.flatMap(({ documentIds, ...link }) =>
      documentIds.map((documentId): NewEvent => {
        // The other documents of a bundle were not recalled, and their record must not say so.
        const reason = !lost || lost.has(documentId) ? revocation.reason : 'bundle-changed';
        return { type: 'revoked', documentId, ...link, ...revocation, reason };
      }),
    ),
  );
  return links.length;
}
