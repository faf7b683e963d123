import { sql, type FragmentSqlToken } from 'slonik';

/** An `insert` of one notice for each of the client's accounts. It belongs in the document's commit. */
export function oweDocumentNotices(documentId: string, clientId: string): FragmentSqlToken {
  return sql.fragment`
    insert into notices (account_id, kind, document_id)
    select account_id, 'document', ${documentId}::uuid from bindings where client_id = ${clientId}
  `;
}
