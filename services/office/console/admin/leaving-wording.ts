import type { Translated } from '../../../platform/text/language.ts';

const en = {
  member: {
    title: (name: string) => `Remove ${name} from the staff?`,
    terms:
      'They are signed out everywhere at once, like anybody who came by a sign-in link that they made. The journal keeps their name.',
    yes: 'Remove',
    left: 'This member has been removed.',
  },
  key: {
    title: (name: string) => `Revoke the key “${name}”?`,
    terms:
      'Whatever uses it stops working at once, and anybody who came by a sign-in link that it made is signed out. This cannot be undone.',
    yes: 'Revoke',
    left: 'This key has been revoked.',
  },
  reviewTitle: (name: string) => `Access given by ${name}`,
  invitations: 'Open invitations that will be cancelled',
  subscriptions: 'Subscriptions to events that will end',
  responsibleFor: 'Clients for which they are responsible',
  tickToEnd:
    'The access below came from this member or key, directly or through keys that it made, or is the member’s own account. Tick whatever should end too. The rest goes on working.',
  inTurn:
    'A ticked key or member loses its open invitations too. The access that a ticked member gave can be reviewed afterwards, under “Former staff”.',
  noGrants: 'No other key, member or account has its access from this one.',
  groups: {
    keys: 'API keys to revoke',
    staff: 'Members to remove',
    accounts: 'Accounts to unbind',
  },
  successor: 'Who takes over the clients',
  successorHint:
    'Becomes responsible for the clients of everybody removed here. A limited member gains access to them.',
  successorLeaves:
    'The member who was to take over is being removed too, or is gone. Nothing was changed: choose another.',
  ownSessionEnds:
    'This would end the sign-in link by which you came, and no administrator would be left with a way in. Nothing was changed. First connect your Telegram account, under “Staff”.',
  nobody: 'Nobody',
  endTicked: 'End the ticked access',
  back: 'Back to the list',
};

export const LEAVING_WORDING: Translated<typeof en> = {
  en,
  ru: {
    member: {
      title: (name) => `Удалить сотрудника «${name}»?`,
      terms:
        'Все сеансы сотрудника сразу завершатся, как и сеансы тех, кто вошёл по созданной им ссылке. Имя останется в журнале.',
      yes: 'Удалить',
      left: 'Сотрудник удалён.',
    },
    key: {
      title: (name) => `Отозвать ключ «${name}»?`,
      terms:
        'Всё, что им пользуется, сразу перестанет работать, а сеансы тех, кто вошёл по созданной им ссылке, завершатся. Отменить это нельзя.',
      yes: 'Отозвать',
      left: 'Ключ отозван.',
    },
    reviewTitle: (name) => `Выданный доступ: ${name}`,
    invitations: 'Будет отменено открытых приглашений',
    subscriptions: 'Будет удалено подписок на события',
    responsibleFor: 'Клиентов, за которых отвечает',
    tickToEnd:
      'Ниже — доступ, выданный им напрямую или через созданные им ключи, и собственный аккаунт сотрудника. Отметьте, что ещё нужно закрыть. Остальное продолжит действовать.',
    inTurn:
      'Открытые приглашения отмеченных ключей и сотрудников тоже будут отменены. Доступ, выданный отмеченным сотрудником, можно потом проверить в разделе «Бывшие сотрудники».',
    noGrants: 'Других ключей, сотрудников и аккаунтов, получивших от него доступ, нет.',
    groups: {
      keys: 'Отозвать ключи API',
      staff: 'Удалить сотрудников',
      accounts: 'Отвязать аккаунты',
    },
    successor: 'Кому передать клиентов',
    successorHint:
      'Станет ответственным за клиентов всех, кого вы здесь удаляете. Сотрудник с ограничением получит к ним доступ.',
    successorLeaves:
      'Сотрудник, которому передаются клиенты, тоже удаляется или уже удалён. Ничего не изменилось: выберите другого.',
    ownSessionEnds:
      'Это завершило бы сеанс, в который вы вошли по ссылке, и ни один администратор не смог бы войти. Ничего не изменилось. Сначала привяжите свой аккаунт Telegram в разделе «Сотрудники».',
    nobody: 'Никому',
    endTicked: 'Закрыть отмеченный доступ',
    back: 'Вернуться к списку',
  },
};
