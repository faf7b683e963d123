import type { Translated } from '../../../platform/language.ts';

const en = {
  title: 'Documents',
  search: 'Document name, client or code',
  none: 'No documents yet.',
  added: 'Added',
  recalled: 'Recalled',
  deleted: 'File deleted',
  deletedAt: (time: string) => `The file was deleted on ${time}: the time for keeping it ran out.`,
  recalledAt: (time: string) => `Recalled on ${time}. The client can no longer get it.`,
  superseded: 'Superseded',
  supersededBy: 'A corrected version replaced this document.',
  openCorrected: 'Open the corrected version',
  record: 'Delivery record',
  links: 'Links',
  noLinks: 'Nobody has asked for a link yet.',
  state: 'State',
  issued: 'Issued',
  expires: 'Good until',
  handedOver: 'Handed over',
  states: {
    free: 'Not used yet',
    busy: 'Being downloaded',
    spent: 'Used',
    exhausted: 'Out of tries',
    expired: 'Expired',
    revoked: 'Revoked',
  },
  breaks: (count: number) => `Broken downloads: ${count}`,
  events: 'What happened',
  honesty:
    'The server knows that it handed a file over, not that anyone saved or read it. Only the client’s own tap in the bot confirms receipt.',
  recall: 'Recall',
  recallTitle: 'Recall this document?',
  recallTerms:
    'It leaves the client’s list in the bot, its links stop working, and a running download is cut. This cannot be undone.',
  taken: (accounts: string) =>
    `The file has already been downloaded by a link issued to: ${accounts}. A recall cannot take that copy back.`,
  notTaken: 'No download of it has been completed.',
};

export const DOCUMENT_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Документы',
    search: 'Название документа, клиент или код',
    none: 'Документов пока нет.',
    added: 'Добавлен',
    recalled: 'Отозван',
    deleted: 'Файл удалён',
    deletedAt: (time) => `Файл удалён ${time}: истёк срок хранения.`,
    recalledAt: (time) => `Отозван ${time}. Клиент больше не может его получить.`,
    superseded: 'Заменён',
    supersededBy: 'Документ заменён исправленной версией.',
    openCorrected: 'Открыть исправленную версию',
    record: 'Справка о доставке',
    links: 'Ссылки',
    noLinks: 'Ссылку пока никто не запрашивал.',
    state: 'Состояние',
    issued: 'Выдана',
    expires: 'Действует до',
    handedOver: 'Файл передан',
    states: {
      free: 'Не использована',
      busy: 'Идёт скачивание',
      spent: 'Использована',
      exhausted: 'Попытки исчерпаны',
      expired: 'Срок истёк',
      revoked: 'Отозвана',
    },
    breaks: (count) => `Обрывов: ${count}`,
    events: 'История',
    honesty:
      'Сервер знает, что передал файл, но не знает, сохранили ли его и прочли ли. Получение подтверждает только сам клиент — кнопкой в боте.',
    recall: 'Отозвать',
    recallTitle: 'Отозвать документ?',
    recallTerms:
      'Он исчезнет из списка клиента в боте, ссылки перестанут работать, а начатое скачивание прервётся. Отменить это нельзя.',
    taken: (accounts) =>
      `Файл уже скачали по ссылке, выданной аккаунту: ${accounts}. Вернуть эту копию невозможно.`,
    notTaken: 'Целиком его пока никто не скачал.',
  },
};
