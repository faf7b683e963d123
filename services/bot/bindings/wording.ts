import type { Translated } from '../../platform/text/language.ts';

const en = {
  one: { bound: 'An account was connected to a client', left: 'An account has left a client' },
  many: { bound: 'Accounts connected', left: 'Accounts that left' },
  change: { bound: 'Connected', left: 'Left' },
  client: 'Client',
  invitedAs: 'Invited as',
  proved: 'Phone confirmed',
  unproved: 'Phone not checked: the invitation had none',
  goneSince: 'No longer connected',
  more: (count: number) => `…and ${count} more. The console’s journal has them all.`,
  wrongPerson:
    'The wrong person? Unbind the account on the client’s page in the console, and see in the journal what it downloaded',
  wrongPersonForViewer: 'The wrong person? Ask an administrator to unbind the account at once.',
  afterLeaving:
    'Whoever left needs a new invitation to come back. The client’s open invitations with neither a phone nor an e-mail address were cancelled. Check the rest in the console, and cancel any that are for this person.',
};

export const BINDING_WORDING: Translated<typeof en> = {
  en,
  ru: {
    one: { bound: 'К клиенту подключён аккаунт', left: 'Аккаунт отключился от клиента' },
    many: { bound: 'Подключено аккаунтов', left: 'Отключилось аккаунтов' },
    change: { bound: 'Подключён', left: 'Отключился' },
    client: 'Клиент',
    invitedAs: 'Имя в приглашении',
    proved: 'Телефон подтверждён',
    unproved: 'Телефон не проверялся: в приглашении его не было',
    goneSince: 'Уже не подключён',
    more: (count) => `…и ещё ${count}. Полный список — в журнале консоли.`,
    wrongPerson:
      'Не тот человек? Отвяжите аккаунт на странице клиента в консоли и проверьте по журналу, что он скачал',
    wrongPersonForViewer: 'Не тот человек? Попросите администратора сразу отвязать аккаунт.',
    afterLeaving:
      'Чтобы вернуться, отключившемуся нужно новое приглашение. Открытые приглашения клиента без телефона и почты отменены. Проверьте остальные в консоли и отмените те, что предназначены этому человеку.',
  },
};
