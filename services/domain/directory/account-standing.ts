import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

const standingRow = z.object({ clientCount: z.number(), isStaff: z.boolean() });
export type Standing = z.output<typeof standingRow>;

/** Who an account is to the office. */
export function accountStanding(db: Queries, accountId: number): Promise<Standing> {
  return db.one(sql.type(standingRow)`
    select
      (select count(*) from bindings b where ${accountOwns(accountId, 'b')}) as client_count,
      exists (
        select from staff where account_id = ${accountId} and removed_at is null and not is_held
      ) as is_staff
  `);
}
