import { readEntries } from '../../domain/documents/inbox.ts';
import type { Folding } from '../../domain/notices/lease-notices.ts';
import { stillOutstanding, type Chasing } from '../../domain/reminders/chase.ts';
import { wordDocuments } from '../notices/word-documents.ts';
import type { NoticeHandler } from '../notices/handler.ts';
import { REMINDER_WORDING } from './wording.ts';

/** These notices are owed in one commit, so there is no burst to wait out. */
export const AT_ONCE: Folding = { quietFor: 0, waitAtMost: 0 };

/** Reminds of what is still outstanding. Held up past closing time, it is dropped for the day. */
export function reminderNotice({ database, calendar, now }: Chasing): NoticeHandler {
  return {
    folding: AT_ONCE,
    async word(reader, notices) {
      if (!calendar.isOpen(now())) return undefined;
      const ids = notices.flatMap(({ documentId }) => documentId ?? []);
      const entries = await readEntries(
        database,
        reader.account.id,
        await stillOutstanding(database, ids),
      );
      const heading = reader.words(REMINDER_WORDING).waiting(entries.length, reader.formats);
      const eventTypes = { sent: 'reminded', failed: 'reminder-refused' } as const;
      return wordDocuments(database, reader, { notices, entries, heading, eventTypes });
    },
  };
}
