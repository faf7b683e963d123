import type { Formats } from '../../platform/text/formats.ts';
import type { Translated } from '../../platform/text/language.ts';

const en = {
  myDocuments: 'My documents',
  hint: 'Tap a document to get its link. To search, send me part of a name.',
  empty: 'There are no documents yet. I will write when one arrives.',
  unbound: (office: string, contact: string) =>
    `To get documents from ${office}, open the invitation link that the office gave you, or paste it here. No invitation yet? Ask for one: ${contact}`,
  results: 'Search',
  hintWithClients:
    'Tap a document to get its link. To search, send me part of its name or of the company’s.',
  nothingFound:
    'I only search for documents by name, and found none. One word of a name is enough.',
  queryTooLong: (max: number) =>
    `That is too long for a search: send part of a document’s name, up to ${max} characters.`,
  searchLost: 'Please send your search again.',
  downloaded: 'downloaded',
  corrected: 'corrected version',
  unnamed: 'Document',
  count: (count: number, formats: Formats): string =>
    `${count} ${formats.plural(count, { one: 'document', other: 'documents' })}`,
  downloadAll: (count: number) => `Download all (${count})`,
  open: 'Show in full',
  gone: 'These documents are no longer available.',
  skip: 'Skip this set »',
  newer: '‹ Newer',
  older: 'Older ›',
};

export const INBOX_WORDING: Translated<typeof en> = {
  en,
  ru: {
    myDocuments: 'Мои документы',
    hint: 'Нажмите на документ, чтобы получить ссылку. Для поиска отправьте часть названия.',
    empty: 'Документов пока нет. Я напишу, когда они появятся.',
    unbound: (office, contact) =>
      `Документы здесь выдаёт ${office}. Чтобы получать их, откройте ссылку-приглашение или вставьте её сюда. Если приглашения нет, попросите его: ${contact}`,
    results: 'Поиск',
    hintWithClients:
      'Нажмите на документ, чтобы получить ссылку. Для поиска отправьте часть названия документа или компании.',
    nothingFound:
      'Я умею только искать документы по названию и ничего не нашёл. Для поиска хватит одного слова.',
    queryTooLong: (max) =>
      `Для поиска это слишком длинно: отправьте часть названия документа, до ${max} символов.`,
    searchLost: 'Отправьте поисковый запрос ещё раз.',
    downloaded: 'скачан',
    corrected: 'исправленная версия',
    unnamed: 'Документ',
    count: (count, formats) =>
      `${count} ${formats.plural(count, { one: 'документ', few: 'документа', other: 'документов' })}`,
    downloadAll: (count) => `Скачать все (${count})`,
    open: 'Показать полностью',
    gone: 'Эти документы больше недоступны.',
    skip: 'Пропустить этот комплект »',
    newer: '‹ Новее',
    older: 'Раньше ›',
  },
};
