import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import { accountStanding } from '../../domain/directory/account-standing.ts';
import type { NewEvent } from '../../domain/journal/events.ts';
import type { Notice } from '../../domain/notices/lease-notices.ts';
import type { NoticesPolicy } from '../../domain/notices/policy.ts';
import {
  mayBeTold,
  readRecallNews,
  recallEvent,
  type RecallNews,
} from '../../domain/notices/recall-news.ts';
import { settleNotices, type Outcome } from '../../domain/notices/settle-notices.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { documentButton } from '../inbox/document-list.ts';
import { INBOX_WORDING } from '../inbox/wording.ts';
import { LINK_WORDING } from '../links/wording.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { clientLabel } from '../user-text.ts';
import type { NoticeHandler, Voice } from './handler.ts';
import { NOTICE_WORDING } from './wording.ts';

/** With the longest names, so many still fit in one message. */
const MAX_NAMED = 8;

export function recallMessage(
  { words: wordsOf, formats, office }: Reader,
  news: readonly Omit<RecallNews, 'clientId'>[],
  { nameClients }: { nameClients: boolean },
): BotMessage {
  const words = wordsOf(NOTICE_WORDING);
  const number = (index: number): string => (news.length > 1 ? `${index + 1}. ` : '');
  const lines = news.map(({ name, clientName, createdAt, prospect }, index) => {
    const owner = nameClients ? fmt`${verbatim(clientLabel(clientName))} · ` : '';
    const fate = prospect.kind === 'corrected' ? ` · ${words.hasCorrection}` : '';
    const shown = name === null ? wordsOf(INBOX_WORDING).unnamed : verbatim(name);
    return fmt`${number(index)}${shown}\n${owner}${formats.date(createdAt)}${fate}`;
  });
  const rows = news.flatMap(({ documentId, name, prospect }, index) => [
    ...(name === null
      ? [[InlineKeyboard.text(number(index) + words.which, `which:${documentId}`)]]
      : []),
    ...(prospect.kind === 'corrected'
      ? [[documentButton(number(index) + wordsOf(LINK_WORDING).correction, prospect.correctionId)]]
      : []),
  ]);
  const paragraphs = [
    FormattedString.bold(words.recalled(news.length)),
    ...lines,
    `${words.doNotUse(news.length)} ${words.questions(office.contact)}`,
  ];
  return {
    text: FormattedString.join(paragraphs, '\n\n'),
    keyboard: rows.length > 0 ? new InlineKeyboard(rows) : undefined,
  };
}

/** A new message, because Telegram does not announce an edit. It lists every document. */
export function recallNotice<To extends Reader<AnyAccount>, Message>(
  parts: { database: Database; policy: NoticesPolicy },
  voice: Voice<To, Message>,
): NoticeHandler<To, Message> {
  const { database, policy } = parts;
  return {
    folding: { ...policy, atMost: MAX_NAMED },
    async word(reader, notices) {
      const accountId = reader.account.id;
      const documentIds = notices.flatMap(({ documentId }) => documentId ?? []);
      const untold = await readRecallNews(database, accountId, documentIds, policy);
      // One notice for each document: an account that returns may be owed a second.
      const noticeOf = (news: RecallNews): Notice =>
        notices.find(({ documentId }) => documentId === news.documentId)!;
      const eventOf = ({ documentId }: Notice, outcome: Outcome): NewEvent =>
        recallEvent(
          accountId,
          untold.find((news) => news.documentId === documentId)!,
          outcome,
        );

      const withheld = untold.filter((news) => !mayBeTold(news)).map(noticeOf);
      await settleNotices(database, withheld, 'dropped', (notice) => eventOf(notice, 'dropped'));
      const news = untold.filter(mayBeTold);
      if (news.length === 0) return undefined;
      const { clientCount } = await accountStanding(database, accountId);
      return {
        message: await voice.recalls(reader, news, { nameClients: clientCount > 1 }),
        covers: news.map(noticeOf),
        eventOf,
      };
    },
  };
}
