// The conditions by which a query says that it is for one of a client's accounts.
import { sql, type FragmentSqlToken } from 'slonik';
import { column } from './reach.ts';

/** Whether the account may have the document in a column now. The view `rights` decides. */
export function accountMayHave(accountId: number, documentColumn: string): FragmentSqlToken {
  return sql.fragment`exists (
    select from rights where account_id = ${accountId} and document_id = ${column(documentColumn)}
  )`;
}

/** Whether a binding, a link or a fetched file is the account's own. */
export function accountOwns(accountId: number, alias: string): FragmentSqlToken {
  return sql.fragment`${column(`${alias}.account_id`)} = ${accountId}`;
}
