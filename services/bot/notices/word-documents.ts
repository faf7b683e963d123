import { FormattedString } from '@grammyjs/parse-mode';
import type { DocumentNews } from '../../domain/notices/document-news.ts';
import { documentList, withInboxButton } from '../inbox/document-list.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { NOTICE_WORDING } from './wording.ts';

const MAX_SENDINGS = 8;
const MAX_DOCUMENTS = 5;

/** One message about the documents of one sending or of many. */
export function wordDocuments(reader: Reader, news: DocumentNews, heading: string): BotMessage {
  const { documentCount, correctionCount, namesHidden, nameClients } = news;
  const words = reader.words(NOTICE_WORDING);
  const sendings = news.sendings.slice(0, MAX_SENDINGS);
  const share = Math.max(1, Math.floor(MAX_DOCUMENTS / sendings.length));
  const most = documentCount <= MAX_DOCUMENTS ? MAX_DOCUMENTS : share;
  const groups = sendings.map(({ documents, ...sending }) => ({
    sending,
    // Several lines without names would tell nothing apart.
    entries: namesHidden && documents.length > 1 ? [] : documents.slice(0, most),
  }));
  const list = documentList(reader, groups, { nameClients, alwaysAll: documentCount > 1 });
  const told = namesHidden
    ? sendings.flatMap(({ documents }) => documents)
    : groups.flatMap(({ entries }) => entries);
  const paragraphs = [
    FormattedString.bold(heading),
    list.text,
    ...(told.length < documentCount ? [words.more(documentCount - told.length)] : []),
    ...(correctionCount > 0 ? [words.corrected(correctionCount)] : []),
    documentCount > 1 ? words.hintAll : words.hint,
  ];
  const text = FormattedString.join(paragraphs, '\n\n');
  return { text, keyboard: withInboxButton(reader, list.keyboard) };
}
