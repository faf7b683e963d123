import type { Translated } from '../../../platform/language.ts';

const en = {
  staff: 'Staff',
  name: 'Name',
  role: 'Role',
  roles:
    'A viewer reads everything. A sender also adds clients, invites, sends and recalls. An administrator also manages staff and API keys.',
  you: 'you',
  notBound: 'Invitation not accepted',
  bound: 'Connected',
  addMember: 'Add a staff member',
  add: 'Add',
  invitationFor: (name: string) => `Invitation for ${name}`,
  invitationTerms: (time: string) =>
    `Shown only now. It works once, until ${time}. Whoever opens it in Telegram becomes this staff member, and signs in with /login.`,
  remove: 'Remove',
  removeTitle: (name: string) => `Remove ${name} from the staff?`,
  removeTerms:
    'They are signed out everywhere at once, and the journal keeps their name. API keys and invitations that they made go on working.',
  keys: 'API keys',
  noKeys: 'No keys.',
  created: 'Created',
  addKey: 'Create a key',
  create: 'Create',
  keyFor: (name: string) => `API key “${name}”`,
  keyTerms: 'Shown only now. Keep it as you would a password.',
  revoke: 'Revoke',
  revoked: 'Revoked',
  revokeTitle: (name: string) => `Revoke the key “${name}”?`,
  revokeTerms: 'Whatever uses it stops working at once. This cannot be undone.',
  done: 'Done',
};

export const ADMIN_WORDING: Translated<typeof en> = {
  en,
  ru: {
    staff: 'Сотрудники',
    name: 'Имя',
    role: 'Роль',
    roles:
      'Наблюдатель только смотрит. Отправитель добавляет клиентов, приглашает, отправляет и отзывает документы. Администратор ещё и управляет сотрудниками и ключами API.',
    you: 'это вы',
    notBound: 'Приглашение не принято',
    bound: 'Подключён',
    addMember: 'Добавить сотрудника',
    add: 'Добавить',
    invitationFor: (name) => `Приглашение: ${name}`,
    invitationTerms: (time) =>
      `Показывается только сейчас. Сработает один раз, до ${time}. Тот, кто откроет его в Telegram, станет этим сотрудником и сможет войти командой /login.`,
    remove: 'Удалить',
    removeTitle: (name) => `Удалить сотрудника «${name}»?`,
    removeTerms:
      'Все сеансы сотрудника сразу завершатся, а имя останется в журнале. Созданные им ключи API и приглашения продолжат действовать.',
    keys: 'Ключи API',
    noKeys: 'Ключей нет.',
    created: 'Создан',
    addKey: 'Создать ключ',
    create: 'Создать',
    keyFor: (name) => `Ключ API «${name}»`,
    keyTerms: 'Показывается только сейчас. Храните его как пароль.',
    revoke: 'Отозвать',
    revoked: 'Отозван',
    revokeTitle: (name) => `Отозвать ключ «${name}»?`,
    revokeTerms: 'Всё, что им пользуется, сразу перестанет работать. Отменить это нельзя.',
    done: 'Готово',
  },
};
