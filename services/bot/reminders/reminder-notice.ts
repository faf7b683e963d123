import { FormattedString } from '@grammyjs/parse-mode';
import { accountStanding } from '../../domain/directory/account-standing.ts';
import { readEntries } from '../../domain/documents/inbox.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import { stillOutstanding, type Chasing } from '../../domain/reminders/chase.ts';
import { documentList, withInboxButton } from '../inbox/document-list.ts';
import type { NoticeHandler } from '../notices/handler.ts';
import { NOTICE_WORDING } from '../notices/wording.ts';
import { REMINDER_WORDING } from './wording.ts';

const MAX_LISTED = 5;

/** These notices are owed in one commit, so there is no burst to wait out. */
export const AT_ONCE: NoticesPolicy = { version: 1, quietFor: 0, waitAtMost: 0 };

/** Reminds of what is still outstanding. Held up past closing time, it is dropped for the day. */
export function reminderNotice({ database, calendar, now }: Chasing): NoticeHandler {
  return {
    folding: AT_ONCE,
    async draft(reader, notices) {
      if (!calendar.isOpen(now())) return undefined;
      const accountId = reader.account.id;
      const ids = notices.flatMap(({ documentId }) => documentId ?? []);
      const entries = await readEntries(database, accountId, await stillOutstanding(database, ids));
      if (entries.length === 0) return undefined;

      const { clientCount } = await accountStanding(database, accountId);
      const { more, hint } = reader.words(NOTICE_WORDING);
      const listed = entries.slice(0, MAX_LISTED);
      const list = documentList(reader, listed, { nameClients: clientCount > 1 });
      const paragraphs = [
        FormattedString.bold(
          reader.words(REMINDER_WORDING).waiting(entries.length, reader.formats),
        ),
        list.text,
        ...(entries.length > MAX_LISTED ? [more(entries.length - MAX_LISTED)] : []),
        hint,
      ];
      const clientOf = new Map<string | null, string | null>(
        entries.map(({ id, clientId }) => [id, clientId]),
      );
      return {
        message: {
          text: FormattedString.join(paragraphs, '\n\n'),
          keyboard: withInboxButton(reader, list.keyboard),
        },
        covers: notices.filter(({ documentId }) => clientOf.has(documentId)),
        eventOf: ({ documentId }, outcome) => ({
          type: outcome === 'sent' ? 'reminded' : 'blocked',
          clientId: clientOf.get(documentId),
          accountId,
          documentId,
        }),
      };
    },
  };
}
