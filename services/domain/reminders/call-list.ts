import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { IS_OUTSTANDING, refreshBoard } from '../board/refresh-board.ts';
import { sendingTally, tally } from '../board/sending-tally.ts';
import { accountIdentity, IDENTITY_COLUMNS } from '../directory/account-identity.ts';
import { client, RESPONSIBLE } from '../directory/clients.ts';
import { hasRefusedInvitation } from '../invitations/refused-invitation.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import type { RemindersPolicy } from './policy.ts';
import { isPutOff } from './put-offs.ts';
import { REMINDED_ACCOUNTS } from './reminded-accounts.ts';

const callReason = z.enum(['no-account', 'invitation-refused', 'blocked', 'exhausted', 'ran-out']);
export type CallReason = z.output<typeof callReason>;

export const call = z.object({
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  ...client.pick({ responsible: true, contacts: true }).shape,
  reasons: z
    .array(callReason)
    .describe(
      "`invitation-refused` comes with `no-account`: an invitation's address refuses mail. " +
        '`exhausted`: a link is out of retries. `ran-out`: the reminders are over.',
    ),
  documents: z
    .int()
    .describe('How many of its documents are stuck: the board lists them as `stage=stuck`.'),
  oldestAt: z.date().describe('When the oldest of them was added.'),
  accounts: z.array(accountIdentity),
  sendings: z.array(sendingTally).describe('Those that the stuck documents are in, oldest first.'),
});
export type Call = z.output<typeof call>;

const ago = (ms: number): FragmentSqlToken => sql.fragment`now() - ${milliseconds(ms)}`;

/**
 * A condition on `board b`: the client is behind with the document. The time for which the client was
 * put off does not count towards `giveUpAfter`, or a long put-off would end in being forgotten. For a
 * request's item, the time counts from its due date, or from its return.
 */
export function isWorthChasing({ giveUpAfter }: RemindersPolicy): FragmentSqlToken {
  const oldest = ago(giveUpAfter);
  // The first bound is implied by the second, and lets an index skip the years before it.
  return sql.fragment`${IS_OUTSTANDING} and not ${isPutOff('b.client_id')}
    and (b.due_on is not null and greatest(b.due_on, b.asked_at) > ${oldest} or b.created_at > ${oldest} - (
      select coalesce(max(ends_at - began_at), '0') from put_offs where ends_at > ${oldest}
    )
    and (b.created_at > ${oldest} or (
      select b.created_at between ${oldest} - (ends_at - began_at) and ends_at from put_offs
      where client_id = b.client_id and ends_at > ${oldest}
    )))`;
}

/** `ran_out_at` is revised once a day, and an account may have been bound or come back since. */
const hasRunOut = ({ count }: RemindersPolicy): FragmentSqlToken => sql.fragment`(
  b.ran_out_at is not null and not exists (select from ${REMINDED_ACCOUNTS} own where own.count < ${count})
)`;

/** A condition on `board b`: the client has been given up by the bot, or has given up. */
export function isStuck(policy: RemindersPolicy): FragmentSqlToken {
  // The first line is spelt as the index `board_untold` is.
  return sql.fragment`(
    (b.ran_out_at is not null or b.exhausted_at is not null)
    and (b.exhausted_at <= ${ago(policy.stuckAfter)} or ${hasRunOut(policy)})
  )`;
}

/** A condition on `board b`: the document is one of those that the call list counts. */
export function needsCall(policy: RemindersPolicy): FragmentSqlToken {
  return sql.fragment`${isWorthChasing(policy)} and (b.obstacle is not null or ${isStuck(policy)})`;
}

/** Clients whom only a person can now get to their documents, by code. */
export async function readCallList(
  db: Queries,
  reader: Principal,
  policy: RemindersPolicy,
  { after = '', limit, documentIds }: PageQuery & { documentIds?: readonly string[] },
): Promise<Page<Call>> {
  await refreshBoard(db);
  const chosen = documentIds
    ? sql.fragment`b.document_id = any(${sql.array(documentIds, 'uuid')})`
    : sql.fragment`true`;
  const rows = await db.any(sql.type(call.extend({ foldedCode: z.string() }))`
    select
      c.code as client, c.folded_code, c.name as client_name, stuck.reasons, stuck.documents,
      stuck.oldest_at, ${RESPONSIBLE} as responsible, c.contacts,
      (
        select coalesce(json_agg((select shown from (select ${IDENTITY_COLUMNS}) shown) order by a.id), '[]')
        from bindings join accounts a on a.id = account_id where client_id = c.id
      ) as accounts,
      (
        select coalesce(json_agg(tally order by s.created_at, s.id), '[]')
        from sendings s, lateral ${tally(reader)} tally where s.id = any(stuck.sending_ids)
      ) as sendings
    from (
      select client_id, count(*) as documents, min(created_at) as oldest_at,
        array_agg(distinct sending_id) as sending_ids,
        to_json(array_remove(array[
          case when bool_or(obstacle = 'no-account') then 'no-account' end,
          case when bool_or(obstacle = 'no-account') and ${hasRefusedInvitation(reader, 'b.client_id')}
            then 'invitation-refused' end,
          case when bool_or(obstacle = 'blocked') then 'blocked' end,
          case when min(exhausted_at) <= ${ago(policy.stuckAfter)} then 'exhausted' end,
          -- With no other reason to be here, a document has run out, and is not checked again.
          case when bool_or(obstacle is null and exhausted_at is null or ${hasRunOut(policy)}) then 'ran-out' end
        ], null)) as reasons
      from board b
      where ${reaches(reader, 'b.client_id')} and ${chosen} and ${needsCall(policy)}
      group by client_id
    ) stuck
    join clients c on c.id = stuck.client_id
    where c.folded_code > ${after}
    order by c.folded_code
    limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ foldedCode }) => foldedCode);
}
