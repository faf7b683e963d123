import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Journal',
  event: 'Event',
  anyEvent: 'Any event',
  clientCode: 'Client’s code',
  about: 'About',
  who: 'Who',
  host: 'The server’s operator',
  key: (name: string) => `API key “${name}”`,
  account: (name: string) => `Account: ${name}`,
  linkOf: (name: string) => `Link issued to ${name}`,
};

export const JOURNAL_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Журнал',
    event: 'Событие',
    anyEvent: 'Любое событие',
    clientCode: 'Код клиента',
    about: 'О чём',
    who: 'Кто',
    host: 'Администратор сервера',
    key: (name) => `Ключ API «${name}»`,
    account: (name) => `Аккаунт: ${name}`,
    linkOf: (name) => `По ссылке аккаунта ${name}`,
  },
};
