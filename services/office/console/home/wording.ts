import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Home',
  findClient: 'Find a client',
  findClientWhy: 'To send a document, invite an account or see what they have.',
  findDocument: 'Find a document',
  findDocumentWhy: 'To see whether it was collected, print its record or recall it.',
  unreachable: (count: string) =>
    `Clients without a Telegram account: ${count}. They hear nothing of their documents.`,
  noneGiven: 'You have no clients yet. An administrator can give you some.',
  start: 'Start by adding a client, then invite them and send a document.',
};

export const HOME_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Главная',
    findClient: 'Найти клиента',
    findClientWhy: 'Чтобы отправить документ, пригласить или посмотреть отправленное.',
    findDocument: 'Найти документ',
    findDocumentWhy: 'Чтобы узнать, получен ли он, распечатать справку или отозвать.',
    unreachable: (count) =>
      `Клиентов без аккаунта Telegram: ${count}. Уведомления о документах им не приходят.`,
    noneGiven: 'У вас пока нет клиентов. Их может назначить администратор.',
    start: 'Для начала добавьте клиента, затем пригласите его и отправьте документ.',
  },
};
