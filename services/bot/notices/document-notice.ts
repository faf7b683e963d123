import { readDocumentNews } from '../../domain/notices/document-news.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import type { NoticeHandler, Voice } from './handler.ts';
import { NOTICE_WORDING } from './wording.ts';

export function documentNotice<To extends Reader<AnyAccount>, Message>(
  parts: {
    database: Database;
    policy: NoticesPolicy;
  },
  voice: Voice<To, Message>,
): NoticeHandler<To, Message> {
  const { database, policy } = parts;
  return {
    folding: policy,
    async word(reader, notices) {
      const request = { accountId: reader.account.id, notices, policy };
      const news = await readDocumentNews(database, { kind: 'document', ...request });
      if (!news) return undefined;
      const heading = reader.words(NOTICE_WORDING).arrived(news.documentCount, reader.formats);
      const { covers, eventOf } = news;
      return { message: await voice.documents(reader, news, heading), covers, eventOf };
    },
  };
}
