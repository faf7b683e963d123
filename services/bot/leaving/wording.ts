import type { Translated } from '../../platform/text/language.ts';

const en = {
  nobody: 'You are not connected to any client, so there is nothing to leave.',
  which: 'Which client’s documents do you want to stop getting?',
  confirm: 'Stop getting this client’s documents?',
  meaning:
    'They will go from this chat’s list, and your links to them will stop working. The office will be told. To come back you will need a new invitation.',
  leave: 'Yes, disconnect me',
  stay: 'No, stay connected',
  cancel: 'Cancel',
  stayed: 'Nothing was changed.',
  left: 'You are disconnected from this client:',
  comeBack: (contact: string) => `To come back, ask the office for a new invitation: ${contact}`,
  notBound: 'You are not connected to that client any more.',
  boundSince:
    'You have been connected again since this question was asked, so nothing was changed. To disconnect, send /leave.',
};

export const LEAVING_WORDING: Translated<typeof en> = {
  en,
  ru: {
    nobody: 'Вы не подключены ни к одному клиенту, отключаться не от чего.',
    which: 'Документы какого клиента вы больше не хотите получать?',
    confirm: 'Больше не получать документы этого клиента?',
    meaning:
      'Они исчезнут из списка в этом чате, а ваши ссылки на них перестанут работать. Офис получит уведомление. Чтобы вернуться, понадобится новое приглашение.',
    leave: 'Да, отключиться',
    stay: 'Нет, остаться',
    cancel: 'Отмена',
    stayed: 'Ничего не изменилось.',
    left: 'Вы отключились от клиента:',
    comeBack: (contact) => `Чтобы вернуться, попросите в офисе новое приглашение: ${contact}`,
    notBound: 'Вы уже не подключены к этому клиенту.',
    boundSince:
      'После этого вопроса вы подключились заново, поэтому ничего не изменилось. Чтобы отключиться, отправьте /leave.',
  },
};
