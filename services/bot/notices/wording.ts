import type { Formats } from '../../platform/formats.ts';
import type { Translated } from '../../platform/language.ts';

const en = {
  arrived: (count: number, formats: Formats): string =>
    formats.plural(count, { one: 'New document', other: `${count} new documents` }),
  more: (count: number) => `…and ${count} more in “My documents”.`,
  hint: 'Tap a document to get its link.',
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
    hint: 'Нажмите на документ, чтобы получить ссылку.',
  },
};
