import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { IS_PAUSED } from '../backups/pause.ts';
import { startOfDay } from '../board/board-filter.ts';
import { IS_OUTSTANDING, refreshBoard } from '../board/refresh-board.ts';
import type { Calendar } from './calendar.ts';
import { isStuck, isWorthChasing } from './call-list.ts';
import type { RemindersPolicy } from './policy.ts';
import { isPutOff } from './put-offs.ts';
import { REMINDED_ACCOUNTS, REMINDER_KIND } from './reminded-accounts.ts';

export interface Chasing {
  database: Database;
  policy: RemindersPolicy;
  calendar: Calendar;
  now: () => Date;
}

/**
 * Waits end on a date, not at an hour, so one run a day finds all that is due and each account
 * gets one message. Only the journal counts reminders: one that never went is owed again next day.
 * A document has run out of reminders only when all of its accounts have. One that is only for a
 * pass has nobody to remind, and runs out after the first wait. A request's first reminder goes
 * one wait before its due date.
 */
async function oweReminders(tx: Queries, chasing: Chasing, today: string): Promise<void> {
  const { policy, calendar } = chasing;
  const lastDueDate = calendar.addWorkingDays(today, -policy.waitWorkingDays);
  const nearDate = calendar.addWorkingDays(today, policy.waitWorkingDays);
  await tx.query(statement`
    with
      owed as (
        select b.document_id, own.account_id, (own.count < ${policy.count}) is true as has_more,
          ${REMINDER_KIND} as kind, greatest(b.created_at, b.asked_at, own.bound_at, own.last_at)
            < ${startOfDay(lastDueDate, calendar.timeZone, 1)}
            and (b.due_on > ${nearDate}::date) is not true
            -- Until its due date is past, a client with no reminder left is not late.
            and (own.count < ${policy.count} or (b.due_on >= ${today}::date) is not true) is true as has_waited
        from board b left join lateral ${REMINDED_ACCOUNTS} own on true
        where b.chased and ${isWorthChasing(policy)}
          and case when own.account_id is null then b.obstacle is null else b.due_on is not null or exists (
            select from rights where account_id = own.account_id and document_id = b.document_id
          ) end
      ),
      revised as (
        update board set ran_out_at = case when ran_out then now() end
        from (
          select document_id as id, bool_and(has_waited and not has_more) as ran_out
          from owed group by document_id
        ) latest
        where document_id = latest.id and ran_out = (ran_out_at is null)
      )
    insert into notices (kind, account_id, document_id)
    select kind, account_id, document_id from owed where has_waited and has_more
    except
    select kind, account_id, document_id from notices where settled_at is null
  `);
}

/** Once for each document. */
async function oweStuckNotices(tx: Queries, policy: RemindersPolicy): Promise<void> {
  await tx.query(statement`
    with told as (
      update board b set staff_told = true
      where chased and not staff_told and ${isWorthChasing(policy)} and ${isStuck(policy)}
      returning document_id, client_id
    )
    insert into notices (kind, account_id, document_id)
    select 'stuck', staff_to_tell(client_id), document_id from told
  `);
}

/** Owes what is due to clients and to staff. Any number of bots may run it at once. */
export async function chase(chasing: Chasing): Promise<void> {
  const { database, policy, calendar } = chasing;
  const now = chasing.now();
  if (!calendar.isOpen(now)) return;
  await database.transaction(async (tx) => {
    if (await tx.exists(sql.unsafe`select where ${IS_PAUSED}`)) return;
    await tx.query(sql.unsafe`select lock_board()`);
    if (!(await refreshBoard(tx))) return;
    const today = calendar.dateOf(now);
    const { rowCount } = await tx.query(statement`
      insert into reminder_days values (${today}) on conflict do nothing
    `);
    if (rowCount > 0) await oweReminders(tx, chasing, today);
    await oweStuckNotices(tx, policy);
  });
}

/** Has `chase` tell staff of these documents again, when the office is next open. */
export async function tellStaffLater(database: Database, ids: readonly string[]): Promise<void> {
  await database.transaction(async (tx) => {
    await tx.query(sql.unsafe`select lock_board()`);
    await tx.query(statement`
      update board set staff_told = false where document_id = any(${sql.array(ids, 'uuid')})
    `);
  });
}

/** Those of the documents that are outstanding at this moment, unless their client is put off. */
export async function stillToRemindOf(
  db: Queries,
  ids: readonly string[],
): Promise<readonly string[]> {
  await refreshBoard(db);
  return db.anyFirst(sql.type(z.object({ documentId: z.string() }))`
    select document_id from board b
    where document_id = any(${sql.array(ids, 'uuid')}) and ${IS_OUTSTANDING}
      and not ${isPutOff('b.client_id')}
  `);
}
