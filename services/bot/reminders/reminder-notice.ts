import { readDocumentNews } from '../../domain/notices/document-news.ts';
import type { Folding } from '../../domain/notices/lease-notices.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Chasing } from '../../domain/reminders/chase.ts';
import type { NoticeHandler, Voice } from '../notices/handler.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { REMINDER_WORDING } from './wording.ts';

/** These notices are owed in one commit, so there is no burst to wait out. */
export const AT_ONCE: Folding = { quietFor: 0, waitAtMost: 0 };

/** Reminds of what is still outstanding. Past closing time, only one that staff asked for goes. */
export function reminderNotice<To extends Reader<AnyAccount>, Message>(
  { database, calendar, now }: Chasing,
  policy: NoticesPolicy,
  voice: Voice<To, Message>,
): NoticeHandler<To, Message> {
  return {
    folding: AT_ONCE,
    async word(reader, owed) {
      const notices = calendar.isOpen(now()) ? owed : owed.filter(({ isAsked }) => isAsked);
      if (notices.length === 0) return undefined;
      const request = { accountId: reader.account.id, notices, policy };
      const news = await readDocumentNews(database, { kind: 'reminder', ...request });
      if (!news) return undefined;
      const heading = reader.words(REMINDER_WORDING).waiting(news.documentCount, reader.formats);
      const { covers, eventOf } = news;
      return { message: await voice.documents(reader, news, heading), covers, eventOf };
    },
  };
}
