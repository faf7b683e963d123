import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { ArrivalOutcome } from './arrivals.ts';

const lineRow = z.object({
  /** Of a file that was not stored. The others' names are read from their documents. */
  name: z.string(),
  outcome: z.custom<ArrivalOutcome>(),
  documentId: z.string().nullable(),
});
export type ReceiptLine = z.output<typeof lineRow>;

/** Puts the account's untold files on one receipt, unless more are about to be fetched. */
export async function gatherReceipt(
  db: Queries,
  accountId: number,
  receiptId: number,
): Promise<void> {
  await db.query(statement`
    update arrival_files f set receipt_id = ${receiptId}
    where ${accountOwns(accountId, 'f')} and outcome is not null and not is_told and not exists (
      select from arrival_files other join arrivals a on a.id = other.arrival_id
      where other.account_id = f.account_id and other.outcome is null and a.client_id is not null
    )
  `);
}

export function readReceipt(
  db: Queries,
  accountId: number,
  receiptId: number,
): Promise<readonly ReceiptLine[]> {
  return db.any(sql.type(lineRow)`
    select name, outcome, document_id from arrival_files f
    where ${accountOwns(accountId, 'f')} and receipt_id = ${receiptId} order by message_id
  `);
}

/** The captions have served by now, and a file that is taken back must leave none behind. */
export async function markTold(db: Queries, accountId: number, receiptId: number): Promise<void> {
  await db.query(statement`
    update arrival_files f set is_told = true, caption = null
    where ${accountOwns(accountId, 'f')} and receipt_id = ${receiptId}
  `);
}
