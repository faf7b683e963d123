import { sql } from 'slonik';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import { IS_OPEN } from './invitation-state.ts';

/** Whether the account has shown an invitation that is still open, and wants its number. */
export function awaitsPhone(db: Queries, accountId: number): Promise<boolean> {
  return db.exists(sql.unsafe`
    select from invitation_showings shown
    join invitations i on i.id = shown.invitation_id
    where ${accountOwns(accountId, 'shown')} and shown.account_id <> all(i.barred_ids)
      and ${IS_OPEN}
  `);
}
