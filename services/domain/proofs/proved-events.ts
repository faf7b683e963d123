// Which events a proof has. Each function gives a query for rows of `committed_events`.
import { sql, type FragmentSqlToken } from 'slonik';
import type { Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import type { Subject } from '../links/subject.ts';

/** A stranger's tap on a document's button is journalled under it, and the stranger may be anybody's. */
const IS_OF_PARTY = sql.fragment`(e.type, e.reason) is distinct from ('refused', 'no-right')`;

/** The documents' events, and the bindings of the accounts that those name. */
export function eventsForStaff(reader: Principal, subject: Subject): FragmentSqlToken {
  const isAsked =
    'sendingId' in subject
      ? sql.fragment`d.sending_id = ${subject.sendingId}`
      : sql.fragment`d.id = ${subject.documentId}`;
  return sql.fragment`
    with own as (
      select e.id, e.client_id, e.account_id from events e
      where ${IS_OF_PARTY} and e.document_id = any(array(
        select d.id from documents d where ${isAsked} and ${reachesDocument(reader, 'd')}
      ))
    )
    select * from committed_events where id = any(array(
      select id from own
      union all
      select id from events
      where client_id = (select client_id from own limit 1) and type in ('bound', 'unbound')
        and account_id = any(array(select distinct account_id from own))
    ))
  `;
}

/** The web inbox cannot read the journal. The function gives it what this account may see. */
export function eventsForAccount(accountId: number, sendingId: string): FragmentSqlToken {
  return sql.fragment`select * from own_sending_events(${accountId}, ${sendingId}) e where ${IS_OF_PARTY}`;
}
