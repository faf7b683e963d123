import { readDocumentNews } from '../../domain/notices/document-news.ts';
import type { Folding } from '../../domain/notices/lease-notices.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Chasing } from '../../domain/reminders/chase.ts';
import { wordDocuments } from '../notices/word-documents.ts';
import type { NoticeHandler } from '../notices/handler.ts';
import { REMINDER_WORDING } from './wording.ts';

/** These notices are owed in one commit, so there is no burst to wait out. */
export const AT_ONCE: Folding = { quietFor: 0, waitAtMost: 0 };

/** Reminds of what is still outstanding. Held up past closing time, it is dropped for the day. */
export function reminderNotice(
  { database, calendar, now }: Chasing,
  policy: NoticesPolicy,
): NoticeHandler {
  return {
    folding: AT_ONCE,
    async word(reader, notices) {
      if (!calendar.isOpen(now())) return undefined;
      const request = { accountId: reader.account.id, notices, policy };
      const news = await readDocumentNews(database, { kind: 'reminder', ...request });
      if (!news) return undefined;
      const heading = reader.words(REMINDER_WORDING).waiting(news.documentCount, reader.formats);
      return wordDocuments(reader, news, heading);
    },
  };
}
