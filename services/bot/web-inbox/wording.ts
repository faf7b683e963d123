import type { Translated } from '../../platform/text/language.ts';

const en = {
  terms: (life: string) =>
    `This link opens your documents in a browser. It works once, for ${life}. Do not pass it on: whoever opens it can download your documents.`,
  open: 'Open in a browser',
};

export const WEB_INBOX_WORDING: Translated<typeof en> = {
  en,
  ru: {
    terms: (life) =>
      `Эта ссылка откроет ваши документы в браузере. Она сработает один раз, срок действия — ${life}. Не пересылайте её: тот, кто её откроет, сможет скачать ваши документы.`,
    open: 'Открыть в браузере',
  },
};
