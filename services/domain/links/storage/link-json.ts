import { sql } from 'slonik';

export const LINK_TABLES = sql.fragment`
  links
  join documents on documents.id = links.document_id
  join accounts on accounts.id = links.account_id
  join link_policies on link_policies.hash = links.policy_hash
`;

/** `offset 0` keeps each document a lookup by key, whatever the tables' sizes were when planned. */
const BUNDLE_JSON = sql.fragment`
  json_build_object('sendingId', links.sending_id, 'entries', (
    select json_agg(entry order by start) from (
      select part.document_id as id, part.name, part.start, part.dos_time as "dosTime", stored.*
      from link_documents part, lateral (
        select size_bytes as "sizeBytes", floor(date_part('epoch', created_at)) as "madeAt", crc32,
          encode(wrapped_key, 'hex') as "wrappedKey"
        from documents where id = part.document_id offset 0
      ) stored
      where part.link_id = links.id
    ) as entry
  ))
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
    case when links.sending_id is not null then ${BUNDLE_JSON} end as bundle,
    coalesce(links.bundle_name, documents.name) as name,
    case when links.sending_id is null then documents.media_type else 'application/zip' end
      as "mediaType",
    coalesce(links.bundle_bytes, documents.size_bytes) as "sizeBytes",
    encode(documents.wrapped_key, 'hex') as "wrappedKey",
    links.in_web_inbox as "inWebInbox",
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
