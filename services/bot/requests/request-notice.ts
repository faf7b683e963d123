import type { NewsRequest } from '../../domain/notices/document-news.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import { readRequestNews } from '../../domain/requests/request-news.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { Voice, WordNews } from '../notices/handler.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { ASKING_WORDING } from './wording.ts';

/** Words a request's first notice, a returned item's, or a reminder. */
export function requestNews<To extends Reader<AnyAccount>, Message>(
  { database, policy }: { database: Database; policy: NoticesPolicy },
  voice: Voice<To, Message>,
  kind: NewsRequest['kind'],
): WordNews<To, Message> {
  return async (reader, notices) => {
    const news = await readRequestNews(database, {
      kind,
      accountId: reader.account.id,
      notices,
      policy,
    });
    if (!news) return undefined;
    const words = reader.words(ASKING_WORDING);
    const isReturn = news.requests.every(({ items }) =>
      items.every(({ state }) => state === 'returned'),
    );
    const heading = kind === 'reminder' ? words.reminder : isReturn ? words.returned : words.asked;
    return {
      message: await voice.requests(reader, news, heading),
      covers: news.covers,
      eventOf: news.eventOf,
    };
  };
}
