import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { IS_PAUSED } from '../backups/pause.ts';
import { IS_OUTSTANDING } from '../board/refresh-board.ts';
import { recordEvents } from '../journal/events.ts';
import { holdClientOfSending } from './hold-client.ts';
import { isPutOff } from './put-offs.ts';
import { ACCOUNTS_TO_TRY, REMINDER_KIND } from './reminded-accounts.ts';

export const reminding = z.object({
  outcome: z
    .enum([
      'queued',
      'partly-queued',
      'retried',
      'repeated',
      'unreachable',
      'nothing-due',
      'put-off',
      'paused',
    ])
    .describe(
      'Only the first three send anything. `partly-queued`: nobody can be reached about some of ' +
        'the documents. `retried`: it goes only to addresses that refused their last mail. ' +
        '`repeated`: a reminder was asked for in the last 10 minutes.',
    ),
  accounts: z.int().describe('How many accounts will be reminded.'),
});
export type Reminding = z.output<typeof reminding>;

const dueRow = z.object({
  documentId: z.string(),
  accountId: z.int().nullable(),
  isRefused: z.boolean().nullable(),
  kind: z.string(),
});
type Due = z.output<typeof dueRow>;

/** A row for each outstanding document and account to remind, and with no account if it has none. */
function readDue(tx: Queries, reader: Principal, sendingId: string): Promise<readonly Due[]> {
  return tx.any(sql.type(dueRow)`
    select b.document_id, own.account_id, own.is_refused, ${REMINDER_KIND} as kind
    from board_stages b left join lateral ${ACCOUNTS_TO_TRY} own on true
    where b.sending_id = ${sendingId} and ${reaches(reader, 'b.client_id')} and ${IS_OUTSTANDING}
      and not exists (select from unannounced where document_id = b.document_id)
  `);
}

const documentsOf = (due: readonly Due[]): string[] => [
  ...new Set(due.map(({ documentId }) => documentId)),
];

function queuedAs(due: readonly Due[]): Reminding['outcome'] {
  const reached = documentsOf(due.filter(({ isRefused }) => isRefused === false));
  if (reached.length === 0) return 'retried';
  return reached.length < documentsOf(due).length ? 'partly-queued' : 'queued';
}

const unsent = (outcome: Reminding['outcome']): Reminding => ({ outcome, accounts: 0 });

/** Owes the notices that the schedule would. Null if the sending is gone or out of reach. */
export function remindNow(
  database: Database,
  asked: Permit<'follow-up'>,
  sendingId: string,
): Promise<Reminding | null> {
  return commitAs(database, asked, async (tx, permit) => {
    const clientId = await holdClientOfSending(tx, permit, sendingId);
    if (!clientId) return null;
    const due = await readDue(tx, permit, sendingId);
    const owed = due.filter(({ accountId }) => accountId !== null);
    if (due.length === 0) return unsent('nothing-due');
    if (owed.length === 0) return unsent('unreachable');
    const hindrance = await tx.oneFirst(sql.type(
      z.object({ outcome: reminding.shape.outcome.nullable() }),
    )`
      select case
        when ${IS_PAUSED} then 'paused'
        when ${isPutOff('s.client_id')} then 'put-off'
        when reminder_asked_at > now() - interval '10 minutes' then 'repeated'
      end as outcome
      from sendings s where id = ${sendingId} and ${reaches(permit, 's.client_id')}
    `);
    if (hindrance) return unsent(hindrance);

    const { kind } = due[0]!;
    // A reminder that is owed already becomes this one, or one message would count as two.
    await tx.query(statement`
      with
        noted as (
          update sendings set reminder_asked_at = now()
          where id = ${sendingId} and ${reaches(permit, 'client_id')}
        ),
        owed (account_id, document_id) as (
          select * from json_to_recordset(${JSON.stringify(owed)}::json)
            as given ("accountId" bigint, "documentId" uuid)
        ),
        waiting as (
          update notices set is_asked = true
          where kind = ${kind} and settled_at is null and (account_id, document_id) in (table owed)
          returning account_id, document_id
        )
      insert into notices (kind, is_asked, account_id, document_id)
      select ${kind}, true, * from (table owed except table waiting) fresh
    `);
    await recordEvents(
      tx,
      documentsOf(owed).map((documentId) => ({
        type: 'reminder-asked',
        clientId,
        documentId,
        ...(kind !== 'reminder' && { details: { request: sendingId } }),
        ...permit.acting,
      })),
    );
    return {
      outcome: queuedAs(due),
      accounts: new Set(owed.map(({ accountId }) => accountId)).size,
    };
  });
}
