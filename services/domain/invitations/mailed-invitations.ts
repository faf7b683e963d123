// An invitation with an e-mail address is mailed there, with a secret of its own.
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../platform/secrets.ts';
import { accountOwns } from '../access/account-rights.ts';
import type { Language } from '../../platform/text/language.ts';

const mailedRow = z.object({
  clientId: z.string().nullable(),
  staffId: z.string().nullable(),
  /** The name of the client, or of the member whom it makes. */
  invitedTo: z.string(),
  expiresAt: z.date(),
});
export type MailedInvitation = z.output<typeof mailedRow> & { secret: string };

/** For the process that sends the mail. Null if the invitation has ended while its notice waited. */
export async function mintInvitationLink(
  db: Queries,
  accountId: number,
  invitationId: string | null,
): Promise<MailedInvitation | null> {
  const secret = mintSecret();
  const open = await db.maybeOne(sql.type(mailedRow)`
    with open as (
      select * from mailed_invitations m where id = ${invitationId} and ${accountOwns(accountId, 'm')}
    ),
    minted as (
      insert into invitation_links (secret_hash, invitation_id)
      select decode(${hashSecret(secret)}, 'hex'), id from open
    )
    select client_id, staff_id, invited_to, expires_at from open
  `);
  return open && { ...open, secret };
}

const offerRow = z.object({ clientName: z.string(), email: z.string() });

/** Changes nothing, so a mail scanner that opens the link does not use it up. */
export function peekMailedInvitation(
  db: Queries,
  secret: string,
): Promise<z.output<typeof offerRow> | null> {
  return db.maybeOne(sql.type(offerRow)`
    select * from peek_mailed_invitation(decode(${hashSecret(secret)}, 'hex'))
  `);
}

/**
 * Binds the address to the invitation's client. An address without a language takes that of the page
 * on which it accepted. Null if the invitation is unknown or has ended.
 */
export async function acceptMailedInvitation(
  tx: Queries,
  secret: string,
  language: Language,
): Promise<number | null> {
  const accountId = await tx.oneFirst(sql.type(z.object({ accountId: z.number().nullable() }))`
    select accept_mailed_invitation(decode(${hashSecret(secret)}, 'hex')) as account_id
  `);
  await tx.query(statement`
    update accounts set chosen_language = ${language} where id = ${accountId} and language is null
  `);
  return accountId;
}

export async function pruneInvitationLinks(db: Queries): Promise<void> {
  await db.query(statement`
    delete from invitation_links where invitation_id not in (select id from mailed_invitations)
  `);
}
