import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Paused after a restore',
  restored: (time: string) => `Talon was restored to ${time}.`,
  lost: 'Whatever was taken away since then is back, and the record of it is lost. Before resuming, ask the staff, and redo every later erasure, recall, unbinding and change of role.',
  noneKnown: 'No recall, unbinding or removal that the replaced database knew of is left to redo.',
  known: 'According to the replaced database, these are left to redo:',
  limited: {
    lost: 'Whatever was taken away since then is back, and the record of it is lost. Redo the later recalls and unbindings for your own clients, and tell an administrator when they are in order.',
    noneKnown:
      'According to the replaced database, nothing is left to redo for your clients. The pause is for the whole office.',
    known: 'According to the replaced database, these are left to redo for your clients:',
  },
  notYours: 'ask an administrator',
  redo: {
    recalled: 'Recall the document',
    unbound: 'Unbind the account',
    'staff-removed': 'Remove the staff member',
    'key-revoked': 'Revoke the API key',
    'client-erased': 'Erase the client',
    'file-deleted': 'Delete the client’s file',
  },
  later: 'Later documents must be sent again, and later accounts invited again.',
  held: 'These have no access, even after you resume, until each is confirmed on the server. Confirm the members who still work here, and the keys that nobody who has left could have kept.',
  heldKinds: { staff: 'Staff member', key: 'API key' },
  resume: 'All is redone: resume',
  adminOnly: 'An administrator of the whole office can resume.',
};

export const PAUSE_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Пауза после восстановления',
    restored: (time) => `Talon восстановлен по состоянию на ${time}.`,
    lost: 'Всё, что позже отозвали или удалили, вернулось, а записи об этом утрачены. Прежде чем возобновлять работу, расспросите сотрудников и повторите отзывы документов, отвязку аккаунтов, удаление клиентов и смену ролей.',
    noneKnown: 'По данным прежней базы, повторять больше нечего.',
    known: 'По данным прежней базы, осталось:',
    limited: {
      lost: 'Всё, что позже отозвали или удалили, вернулось, а записи об этом утрачены. Повторите отзывы документов и отвязку аккаунтов у своих клиентов и сообщите администратору, когда всё будет в порядке.',
      noneKnown:
        'По данным прежней базы, для ваших клиентов повторять больше нечего. Пауза действует на весь офис.',
      known: 'По данным прежней базы, для ваших клиентов осталось:',
    },
    notYours: 'обратитесь к администратору',
    redo: {
      recalled: 'Отозвать документ',
      unbound: 'Отвязать аккаунт',
      'staff-removed': 'Удалить сотрудника',
      'key-revoked': 'Отозвать ключ API',
      'client-erased': 'Стереть данные клиента',
      'file-deleted': 'Удалить файл клиента',
    },
    later: 'Более поздние документы нужно отправить заново, а новые аккаунты — снова пригласить.',
    held: 'Доступ у этих сотрудников и ключей не появится и после паузы, пока каждого не подтвердят на сервере. Подтвердите тех, кто по-прежнему работает у вас, и ключи, которые не могли остаться у ушедших.',
    heldKinds: { staff: 'Сотрудник', key: 'Ключ API' },
    resume: 'Всё сделано, возобновить',
    adminOnly: 'Возобновить работу может администратор всего офиса.',
  },
};
