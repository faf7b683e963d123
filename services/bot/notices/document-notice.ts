import { readDocumentNews, type NewsRequest } from '../../domain/notices/document-news.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { REMINDER_WORDING } from '../reminders/wording.ts';
import type { Voice, WordNews } from './handler.ts';
import { NOTICE_WORDING } from './wording.ts';

/** Words the notice of new documents, or a reminder of them. */
export function documentNews<To extends Reader<AnyAccount>, Message>(
  { database, policy }: { database: Database; policy: NoticesPolicy },
  voice: Voice<To, Message>,
  kind: NewsRequest['kind'],
): WordNews<To, Message> {
  return async (reader, notices) => {
    const news = await readDocumentNews(database, {
      kind,
      accountId: reader.account.id,
      notices,
      policy,
    });
    if (!news) return undefined;
    const head =
      kind === 'reminder'
        ? reader.words(REMINDER_WORDING).waiting
        : reader.words(NOTICE_WORDING).arrived;
    const message = await voice.documents(reader, news, head(news.documentCount, reader.formats));
    return { message, covers: news.covers, eventOf: news.eventOf };
  };
}
