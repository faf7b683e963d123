// The texts that are hashed. They are built in SQL, where a batch costs far less than in the keeper.
// The check builds each of them anew, so none may ever change for an event that is already sealed.
import { sql, type FragmentSqlToken } from 'slonik';

/** Below the id of every event, as the start of the first checkpoint's range. */
export const BEFORE_ALL_EVENTS = Number.MIN_SAFE_INTEGER;

/** Sealing and erasure take turns, or an erased name could be sealed after the erasure. */
export const SEAL_LOCK = sql.fragment`hashtext('talon seal')`;

/** A JSON string that no session's time zone or date style can alter. */
const timeJson = (time: FragmentSqlToken): FragmentSqlToken =>
  sql.fragment`(rtrim(to_json(${time} at time zone 'UTC')::text, '"') || 'Z"')`;

/** Of a row `e` with the columns of `committed_events`. A member without a value is left out. */
export const leafText = (sealedAt: FragmentSqlToken): FragmentSqlToken => sql.fragment`concat(
  '{"id":', e.id,
  ',"type":', to_json(e.type),
  ',"at":', ${timeJson(sql.fragment`e.at`)},
  ',"sealedAt":', ${timeJson(sealedAt)},
  case when e.at < ${sealedAt} - interval '5 minutes' then ',"sealedAfterwards":true' end,
  ',"client":"' || e.client_id || '"',
  ',"account":' || e.account_id,
  ',"document":"' || e.document_id || '"',
  ',"link":' || e.link_id,
  ',"attempt":"' || e.attempt_id || '"',
  ',"tokenPrefix":' || to_json(e.token_prefix)::text,
  ',"policyHash":' || to_json(e.policy_hash)::text,
  ',"actor":' || to_json(e.actor)::text,
  ',"bytes":' || e.bytes,
  ',"reason":' || to_json(e.reason)::text,
  ',"details":' || e.details::text,
  ',"origin":"' || encode(e.origin, 'hex') || '"',
  ',"subject":"' || encode(e.subject, 'hex') || '"',
  '}'
)`;

export const sha256Of = (text: FragmentSqlToken): FragmentSqlToken =>
  sql.fragment`sha256(convert_to(${text}, 'UTF8'))`;

/** The hashes of the rows' leaves, in a row and in the order of their ids. */
export const leafHashes = (sealedAt: FragmentSqlToken): FragmentSqlToken => sql.fragment`
  string_agg(sha256(decode('00', 'hex') || convert_to(${leafText(sealedAt)}, 'UTF8')), '' order by e.id)
`;

/** What opens the commitment `origin`. Null without a salt. */
export const ORIGIN_OPENING = sql.fragment`(
  '{"salt":"' || e.origin_salt || '"'
  || coalesce(',"address":"' || abbrev(e.address) || '"', '')
  || coalesce(',"userAgent":' || to_json(e.user_agent)::text, '')
  || '}'
)`;
