import type { Formats } from '../../platform/text/formats.ts';
import type { Translated } from '../../platform/text/language.ts';

const en = {
  waiting: (count: number, formats: Formats): string =>
    formats.plural(count, {
      one: 'Reminder: a document is waiting for you',
      other: `Reminder: ${count} documents are waiting for you`,
    }),
  stuck: 'Clients who need a call',
  documents: (count: number) => `Documents: ${count}`,
  moreClients: (count: number) => `…and ${count} more.`,
  wholeList: 'The whole call list is in the console',
};

export const REMINDER_WORDING: Translated<typeof en> = {
  en,
  ru: {
    waiting: (count, formats) =>
      count === 1
        ? 'Напоминаем: вас ждёт документ'
        : `Напоминаем: вас ${formats.plural(count, {
            one: `ждёт ${count} документ`,
            few: `ждут ${count} документа`,
            other: `ждут ${count} документов`,
          })}`,
    stuck: 'Клиенты, которым стоит позвонить',
    documents: (count) => `Документов: ${count}`,
    moreClients: (count) => `…и ещё ${count}.`,
    wholeList: 'Весь список для обзвона — в консоли',
  },
};
