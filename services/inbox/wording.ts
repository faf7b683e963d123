import type { Translated } from '../platform/text/language.ts';

export interface Message {
  heading: string;
  text: string;
}

export const say = (heading: string, text: string): Message => ({ heading, text });

const en = {
  contact: (contact: string) => `Questions: ${contact}`,
  menu: 'Menu',
  myDocuments: 'My documents',
  waysIn: 'How to sign in',
  signOut: 'Sign out',
  sessionEnded: 'Your session has ended. Please sign in again.',
  notFound: say('There is no such page', 'Part of the address may have been lost in copying.'),
  crossSite: say(
    'Nothing was done',
    'The form came from another site, or from a page that is out of date. Please open the page again.',
  ),
  unavailable: say(
    'Temporarily unavailable',
    'The trouble is on our side. Please try again in a minute.',
  ),
};

export const WORDING: Translated<typeof en> = {
  en,
  ru: {
    contact: (contact) => `По вопросам: ${contact}`,
    menu: 'Меню',
    myDocuments: 'Мои документы',
    waysIn: 'Как войти',
    signOut: 'Выйти',
    sessionEnded: 'Сеанс завершён. Пожалуйста, войдите снова.',
    notFound: say('Такой страницы нет', 'Возможно, при копировании потерялась часть адреса.'),
    crossSite: say(
      'Действие не выполнено',
      'Форма отправлена с другого сайта или с устаревшей страницы. Откройте страницу заново.',
    ),
    unavailable: say(
      'Временно недоступно',
      'Сбой на нашей стороне. Попробуйте ещё раз через минуту.',
    ),
  },
};
