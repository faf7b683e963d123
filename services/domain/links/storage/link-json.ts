import { sql } from 'slonik';

export const LINK_TABLES = sql.fragment`
  links
  join documents on documents.id = links.document_id
  join accounts on accounts.id = links.account_id
  join link_policies on link_policies.hash = links.policy_hash
`;

/** A `Link` from the tables of `LINK_TABLES`, as one JSON value. */
export const LINK_JSON = sql.fragment`
  (select to_json(link) from (select
    links.id,
    links.version,
    left(encode(links.token_hash, 'hex'), 8) as "tokenPrefix",
    links.account_id as "accountId",
    accounts.language,
    documents.client_id as "clientId",
    links.client_name as "clientName",
    links.document_id as "documentId",
    documents.kind as "documentKind",
    documents.name,
    documents.media_type as "mediaType",
    documents.size_bytes as "sizeBytes",
    encode(documents.wrapped_key, 'hex') as "wrappedKey",
    links.policy_hash as "policyHash",
    link_policies.terms,
    round(date_part('epoch', links.expires_at) * 1000) as "expiresAt",
    round(date_part('epoch', links.next_link_at) * 1000) as "nextLinkAt",
    round(date_part('epoch', links.revoked_at) * 1000) as "revokedAt",
    links.revoked_reason as "revokedReason",
    links.state,
    links.returns,
    round(date_part('epoch', links.spent_at) * 1000) as "spentAt",
    round(date_part('epoch', links.sent_at) * 1000) as "sentAt",
    links.attempt,
    links.refusals,
    round(date_part('epoch', statement_timestamp()) * 1000) as now
  ) as link)
`;
