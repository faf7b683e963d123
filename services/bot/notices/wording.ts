import type { Formats } from '../../platform/text/formats.ts';
import type { Translated } from '../../platform/text/language.ts';

const en = {
  arrived: (count: number, formats: Formats): string =>
    formats.plural(count, { one: 'New document', other: `${count} new documents` }),
  more: (count: number) => `…and ${count} more in “My documents”.`,
  corrected: (count: number): string =>
    count === 1
      ? 'The corrected version replaces the one sent earlier. Please do not use the old one.'
      : `${count} of these are corrected versions, and replace those sent earlier. Please do not use the old ones.`,
  hint: 'Tap a document to get its link.',
  hintAll: 'Tap “Download all” for one ZIP archive, or take the documents one by one.',

  recalled: (count: number): string =>
    count === 1 ? 'The office has withdrawn a document' : 'The office has withdrawn documents',
  hasCorrection: 'there is a corrected version',
  which: 'Which document?',
  questions: (contact: string): string => `Questions: ${contact}`,
  doNotUse: (count: number): string =>
    count === 1
      ? 'If you downloaded it, please do not use that file, and delete it.'
      : 'If you downloaded them, please do not use those files, and delete them.',
};

export const NOTICE_WORDING: Translated<typeof en> = {
  en,
  ru: {
    arrived: (count, formats) =>
      count === 1
        ? 'Новый документ'
        : `${count} ${formats.plural(count, {
            one: 'новый документ',
            few: 'новых документа',
            other: 'новых документов',
          })}`,
    more: (count) => `…и ещё ${count} в разделе «Мои документы».`,
    corrected: (count) =>
      count === 1
        ? 'Исправленная версия заменяет отправленную ранее. Пожалуйста, не пользуйтесь прежней.'
        : `Исправленных версий: ${count}. Они заменяют отправленные ранее. Пожалуйста, не пользуйтесь прежними.`,
    hint: 'Нажмите на документ, чтобы получить ссылку.',
    hintAll:
      'Нажмите «Скачать все», чтобы получить один ZIP-архив, или скачайте документы по одному.',

    recalled: (count) => (count === 1 ? 'Офис отозвал документ' : 'Офис отозвал документы'),
    hasCorrection: 'есть исправленная версия',
    which: 'Какой документ?',
    questions: (contact) => `По вопросам: ${contact}`,
    doNotUse: (count) =>
      count === 1
        ? 'Если вы скачали этот файл, пожалуйста, не пользуйтесь им и удалите его.'
        : 'Если вы скачали эти файлы, пожалуйста, не пользуйтесь ими и удалите их.',
  },
};
