import { sql, type FragmentSqlToken } from 'slonik';

/**
 * An `insert` of one notice for each account that a document is for. It belongs in the document's
 * commit. `added` names rows with `id`, `client_id` and `chosen_ids`. A caller may add an `and` on
 * `account_id`.
 */
export function oweDocumentNotices(added: string): FragmentSqlToken {
  return sql.fragment`
    insert into notices (account_id, kind, document_id)
    select account_id, 'document', d.id
    from ${sql.identifier([added])} d join bindings using (client_id)
    where is_chosen(account_id, d.chosen_ids)
  `;
}
