import type { Formats } from '../../../platform/text/formats.ts';
import type { Translated } from '../../../platform/text/language.ts';

/** What a link's message and its pages both say of a bundle. */
const en = {
  holds: (count: number, formats: Formats) =>
    `${count} ${formats.plural(count, { one: 'document', other: 'documents' })}`,
  changed: 'A document in this archive was withdrawn or replaced.',
  hasTheRest: 'A new link has the others.',
  partialCopy:
    'A download by this link broke after some of the documents had been sent. If that was not you, please tell the office.',
};

export const BUNDLE_FACTS: Translated<typeof en> = {
  en,
  ru: {
    holds: (count, formats) =>
      `${count} ${formats.plural(count, { one: 'документ', few: 'документа', other: 'документов' })}`,
    changed: 'Один из документов этого архива отозван или заменён.',
    hasTheRest: 'По новой ссылке будут остальные.',
    partialCopy:
      'Одна из загрузок по этой ссылке оборвалась, когда часть документов уже была отправлена. Если это были не вы, сообщите в офис.',
  },
};
