// The two mails that hold a secret. Each is minted here, just before it is sent.
import { mintInvitationLink } from '../../domain/invitations/mailed-invitations.ts';
import { passkeyOrigin } from '../../domain/passkeys/passkey-origin.ts';
import { MEMBER_INVITATION_PATH } from '../../domain/sessions/mailed-members.ts';
import { INVITATION_PATH } from '../../domain/web-inbox/paths.ts';
import { createInboxSignInLink } from '../../domain/web-inbox/sign-in-links.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { NoticeHandler } from '../notices/handler.ts';
import type { Letter } from './letter.ts';
import type { MailReader } from './mail-carrier.ts';
import { MAIL_WORDING } from './wording.ts';

export function invitationLetter(
  database: Database,
  publicUrl: string,
): NoticeHandler<MailReader, Letter> {
  return {
    async word({ account, office, formats, words: wordsOf }, [{ invitationId }]) {
      const invitation = await mintInvitationLink(database, account.id, invitationId);
      if (!invitation) return undefined;
      const { clientId, staffId, invitedTo, expiresAt, secret } = invitation;
      const words = wordsOf(MAIL_WORDING);
      const [{ subject, text }, page] =
        staffId === null
          ? [words.toClient, publicUrl + INVITATION_PATH]
          : [words.toMember, passkeyOrigin(publicUrl) + MEMBER_INVITATION_PATH];
      return {
        message: {
          subject: subject(office.name),
          paragraphs: [{ text: text(office.name, invitedTo) }],
          button: { label: words.accept, url: `${page}/${secret}` },
          remark: words.invitationTerms(formats.time(expiresAt)),
        },
        eventOf: (_, outcome) => ({
          type: outcome === 'sent' ? 'invitation-mailed' : 'invitation-unmailed',
          clientId,
          accountId: account.id,
          details: { invitationId, ...(staffId && { staffId }) },
        }),
      };
    },
  };
}

/**
 * After an outage, whoever asked has long gone, and would be mailed a live link for each try. This
 * outlasts greylisting, and the 15 minutes in which an owed mail stands in for further requests.
 */
const SIGN_IN_WANTED_MS = 30 * 60_000;

export function signInLetter(
  database: Database,
  terms: { publicUrl: string; ttlMs: number },
): NoticeHandler<MailReader, Letter> {
  return {
    async word({ account, formats, words: wordsOf }, [{ waitedMs }]) {
      if (waitedMs > SIGN_IN_WANTED_MS) return undefined;
      const link = await createInboxSignInLink(database, { accountId: account.id, ...terms });
      if (!link) return undefined;
      const words = wordsOf(MAIL_WORDING);
      return {
        message: {
          subject: words.signIn,
          paragraphs: [{ text: words.signInAsked }],
          button: { label: words.open, url: link.url },
          remark: words.signInTerms(formats.time(link.expiresAt)),
        },
      };
    },
  };
}
