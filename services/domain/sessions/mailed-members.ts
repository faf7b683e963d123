// A member who is invited by e-mail is signed in by that mail once, to add a passkey.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { hashSecret } from '../../platform/secrets.ts';
import { holdAccess } from '../access/commit-as.ts';
import { openSession } from './sessions.ts';

export const MEMBER_INVITATION_PATH = '/console/invitation';

const invited = z.object({
  id: z.guid(),
  staffId: z.guid(),
  accountId: z.number(),
  name: z.string(),
});

const idOf = (secret: string): FragmentSqlToken => sql.fragment`(
  select invitation_id from invitation_links where secret_hash = decode(${hashSecret(secret)}, 'hex')
)`;

/** Changes nothing. Null if the invitation has ended, or its address is another member's by now. */
export function peekMemberInvitation(
  db: Queries,
  secret: string,
): Promise<z.output<typeof invited> | null> {
  return db.maybeOne(sql.type(invited)`
    select id, staff_id, account_id, invited_to as name from mailed_invitations m
    where id = ${idOf(secret)} and staff_id is not null and not exists (
      select from staff where account_id = m.account_id and id <> m.staff_id and removed_at is null
    )
  `);
}

/** Makes the address the member's account, and returns a session's secret. */
export function acceptMemberInvitation(
  database: Database,
  secret: string,
  requester: Requester,
): Promise<string | null> {
  return database.transaction(async (tx) => {
    await holdAccess(tx);
    await tx.query(
      sql.unsafe`select from invitations where id = ${idOf(secret)} for no key update`,
    );
    const open = await peekMemberInvitation(tx, secret);
    if (!open) return null;
    await tx.query(sql.unsafe`select use_invitation(${open.id}, ${open.accountId})`);
    return openSession(tx, { staffId: open.staffId, offeredBy: null }, requester);
  });
}
