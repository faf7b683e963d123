import { readDocumentNews } from '../../domain/notices/document-news.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { wordDocuments } from './word-documents.ts';
import type { NoticeHandler } from './handler.ts';
import { NOTICE_WORDING } from './wording.ts';

export function documentNotice(parts: {
  database: Database;
  policy: NoticesPolicy;
}): NoticeHandler {
  const { database, policy } = parts;
  return {
    folding: policy,
    async word(reader, notices) {
      const request = { accountId: reader.account.id, notices, policy };
      const news = await readDocumentNews(database, { kind: 'document', ...request });
      if (!news) return undefined;
      const heading = reader.words(NOTICE_WORDING).arrived(news.documentCount, reader.formats);
      return wordDocuments(reader, news, heading);
    },
  };
}
