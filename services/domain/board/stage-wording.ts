import type { Translated } from '../../platform/text/language.ts';
import type { Stage } from './stages.ts';

/** Each stage's name, and all that the server knows in it. */
export const STAGE_WORDING: Translated<Record<Stage, [name: string, meaning: string]>> = {
  en: {
    waiting: ['Waiting', 'It is in the client’s list. No notice of it has gone.'],
    'no-account': ['No account', 'No account that the document is for is bound to the client.'],
    blocked: [
      'Unreachable',
      'Every account that the document is for has blocked the bot, is gone, or is an address that refuses mail.',
    ],
    notified: [
      'Notified',
      'Telegram or the mail server accepted a notice. None of its recipients has had a link.',
    ],
    issued: ['Link issued', 'A link was issued. None of its recipients has completed a download.'],
    spent: [
      'Transfer unfinished',
      'The link was used up, but the server did not see every byte go.',
    ],
    paper: [
      'On paper',
      'Staff state that they handed the document over on paper. The server has no knowledge of that.',
    ],
    sent: ['Handed over', 'The server handed the file over. The client has not confirmed it.'],
    confirmed: ['Confirmed', 'The client tapped “I received it”.'],
    recalled: ['Recalled', 'The office took the document back.'],
    superseded: ['Superseded', 'A corrected version replaced the document.'],
    deleted: [
      'Deleted uncollected',
      'The file reached the end of its retention with no completed download.',
    ],
  },
  ru: {
    waiting: ['Ожидает', 'Документ есть в списке клиента. Уведомления о нём не было.'],
    'no-account': [
      'Нет аккаунта',
      'К клиенту не привязан ни один аккаунт, которому адресован документ.',
    ],
    blocked: [
      'Нет связи',
      'Все аккаунты, которым адресован документ, заблокировали бота, удалены или не принимают почту.',
    ],
    notified: [
      'Уведомлён',
      'Telegram или почтовый сервер принял уведомление. Ссылка получателям не выдавалась.',
    ],
    issued: ['Ссылка выдана', 'Получателю выдана ссылка, но файл он не скачал.'],
    spent: [
      'Передача не завершена',
      'Ссылка израсходована, но сервер не зафиксировал передачу всего файла.',
    ],
    paper: [
      'На бумаге',
      'По словам сотрудника, документ вручён на бумаге. Сервер подтвердить этого не может.',
    ],
    sent: ['Передан', 'Сервер передал файл. Клиент получение не подтверждал.'],
    confirmed: ['Подтверждён', 'Клиент подтвердил получение кнопкой.'],
    recalled: ['Отозван', 'Офис отозвал документ.'],
    superseded: ['Заменён', 'Документ заменён исправленной версией.'],
    deleted: [
      'Удалён невостребованным',
      'Срок хранения файла истёк, а целиком его так и не скачали.',
    ],
  },
};
