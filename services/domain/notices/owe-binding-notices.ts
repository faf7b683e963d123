import { statement, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

/**
 * Tells the client's staff, and the member who invited it, that an account has come or gone. Call
 * it after the change: whether the binding exists says which of the two it was.
 */
export async function oweBindingNotices(
  tx: Queries,
  { accountId, clientId }: { accountId: number; clientId: string },
  invitedBy: string | null = null,
): Promise<void> {
  await tx.query(statement`
    insert into notices (kind, account_id, about_account_id, client_id, invitation_id)
    select 'binding', reader, ${accountId}, ${clientId}, (
      select invitation_id from bindings b
      where ${accountOwns(accountId, 'b')} and client_id = ${clientId}
    )
    from (
      select staff_to_tell(${clientId}) as reader
      union select account_id from staff
      where 'staff:' || id = ${invitedBy} and account_id is not null and removed_at is null
    ) readers
  `);
}
