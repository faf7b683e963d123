// The conditions by which a query says for whom it is. The linter refuses a query about clients or
// documents that has none of them: see `eslint.config.js`.
import { sql, type FragmentSqlToken } from 'slonik';
import { isKindThat } from './document-kinds.ts';
import { AccessError, may, type Principal } from './principal.ts';

/** As in `'d.client_id'`. */
export const column = (path: string): FragmentSqlToken =>
  sql.fragment`${sql.identifier(path.split('.'))}`;

/** Whether the client in a column exists for the principal. The text is the same for everybody. */
export function reaches({ clientIds }: Principal, clientColumn: string): FragmentSqlToken {
  const ids = clientIds && `{${clientIds.join(',')}}`;
  return sql.fragment`(${ids === null}::boolean or ${column(clientColumn)} = any(${ids}::uuid[]))`;
}

/**
 * The rows among which a page of a long list lies. `select` asks for one page, given the condition
 * on `clientColumn`. With `perClient` it is asked for each client of a limited principal: going by
 * time instead, Postgres may read every row of the office before it finds a quiet client's.
 */
export function reachesPage(
  principal: Principal,
  { clientColumn, perClient }: { clientColumn: string; perClient: boolean },
  select: (isOwn: FragmentSqlToken) => FragmentSqlToken,
): FragmentSqlToken {
  const { clientIds } = principal;
  if (!clientIds || !perClient) return sql.fragment`(${select(reaches(principal, clientColumn))})`;
  return sql.fragment`(
    select page.*
    from unnest(${sql.array(clientIds, 'uuid')}) as own (id),
      lateral (${select(sql.fragment`${column(clientColumn)} = own.id`)}) page
  )`;
}

/** A condition on a row of `documents`. For a send-only key, only those that it added exist. */
export function reachesDocument(principal: Principal, alias: string): FragmentSqlToken {
  const isShown = isKindThat('shownToStaff', alias);
  if (may(principal, 'read'))
    return sql.fragment`(${isShown} and ${reaches(principal, `${alias}.client_id`)})`;
  return sql.fragment`(${isShown} and exists (
    select from events adding
    where adding.document_id = ${column(`${alias}.id`)} and adding.type = 'document-added'
      and adding.actor = ${principal.actor} and ${reaches(principal, 'adding.client_id')}
  ))`;
}

/** A condition on a row of `sendings`. For a send-only key, only those that it opened exist. */
export function reachesSending(principal: Principal, alias: string): FragmentSqlToken {
  const isReached = reaches(principal, `${alias}.client_id`);
  if (may(principal, 'read')) return isReached;
  return sql.fragment`(${isReached} and ${column(`${alias}.opened_by`)} = ${principal.actor})`;
}

/** A condition on a row of `subscriptions`. Other people's are for whoever manages keys. */
export function reachesSubscription(principal: Principal, alias: string): FragmentSqlToken {
  return sql.fragment`(
    ${may(principal, 'manage-access')}::boolean or ${column(`${alias}.created_by`)} = ${principal.actor}
  )`;
}

/** A condition on a row of `batches`: it has a file for one of the principal's clients. */
export function reachesBatch(principal: Principal, alias: string): FragmentSqlToken {
  return sql.fragment`(${principal.clientIds === null}::boolean or exists (
    select from batch_shares share
    where share.batch_id = ${column(`${alias}.id`)} and ${reaches(principal, 'share.client_id')}
  ))`;
}

/**
 * A condition on a row of `batches`: the principal may act on all of it. A limited one must have
 * made it, or a refusal would tell that the batch has files for somebody else.
 */
export function reachesWholeBatch(principal: Principal, alias: string): FragmentSqlToken {
  return sql.fragment`(${principal.clientIds === null}::boolean or (
    ${column(`${alias}.created_by`)} = ${principal.actor} and not exists (
      select from batch_shares share
      where share.batch_id = ${column(`${alias}.id`)}
        and ${reaches(principal, 'share.client_id')} is not true
    )
  ))`;
}

/** A batch's name is free text, and may name any client. To the limited, another's is its date. */
export function batchNameFor(principal: Principal, alias: string): FragmentSqlToken {
  return sql.fragment`case
    when ${principal.clientIds === null}::boolean or ${column(`${alias}.created_by`)} = ${principal.actor}
      then ${column(`${alias}.name`)}
    else to_char(${column(`${alias}.created_at`)} at time zone 'UTC', 'YYYY-MM-DD HH24:MI "UTC"')
  end`;
}

/** A condition on a row of `invitations`. Those of staff are for whoever manages staff. */
export function reachesInvitation(principal: Principal, alias: string): FragmentSqlToken {
  return sql.fragment`(case
    when ${column(`${alias}.client_id`)} is null then ${may(principal, 'manage-access')}::boolean
    else ${reaches(principal, `${alias}.client_id`)}
  end)`;
}

/** For clients that were looked up before the commit, as for an upload. */
export function requireReach({ clientIds }: Principal, wanted: readonly string[]): void {
  const own = clientIds && new Set(clientIds);
  if (!own || wanted.every((id) => own.has(id))) return;
  throw new AccessError('forbidden', 'The client was taken away while this was under way.');
}
