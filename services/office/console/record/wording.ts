import type { Translated } from '../../../platform/text/language.ts';

const en = {
  made: (office: string, time: string, zone: string) =>
    `Drawn up by ${office} from its journal on ${time}. Time zone: ${zone}.`,
  bytes: (count: number) => `${count.toLocaleString('en-GB')} bytes`,
  id: 'Document ID',
  collected: 'Handed over',
  correction: 'Corrected version',
  accounts: 'Accounts with access',
  noAccounts: 'No account has had access to this document.',
  invitedBy: 'Invited by',
  access: 'Bound',
  unbound: (time: string) => `Unbound on ${time}`,
  blocked: (time: string) =>
    `Found on ${time} to have blocked the bot, to refuse mail or to be gone`,
  erased: 'Details erased',
  moreEvents: 'Only the first events are shown. The document’s page has them all.',
  names: 'Names are as they are today.',
  saveProof: 'Save the proof',
  seal: {
    title: 'The journal’s seal',
    notYet: 'The latest events are not sealed yet. Reload the page in a few seconds.',
    altered:
      'This record differs from what was sealed, so do not rely on it. Tell your administrator.',
    afterwards: (time: string) => `Sealed only afterwards, on ${time}`,
    checkpoint: 'Checkpoint',
    covers: (size: number, lastEvent: number, branch: number) =>
      `size ${size}, last event ${lastEvent}, branch ${branch}`,
    root: 'Root',
    key: 'Public key',
    signature: 'Signature',
    meaning:
      'This checkpoint covers the events above. The proof, a file that anybody can check with the command “talon verify”, ties them to it.',
  },
};

export const RECORD_WORDING: Translated<typeof en> = {
  en,
  ru: {
    made: (office, time, zone) =>
      `${office}. Справка составлена по журналу событий ${time}. Часовой пояс: ${zone}.`,
    bytes: (count) => `${count.toLocaleString('ru-RU')} Б`,
    id: 'Идентификатор',
    collected: 'Файл передан',
    correction: 'Исправленная версия',
    accounts: 'Аккаунты, имевшие доступ',
    noAccounts: 'Доступа к документу не было ни у одного аккаунта.',
    invitedBy: 'Кто пригласил',
    access: 'Привязан',
    unbound: (time) => `Отвязан ${time}`,
    blocked: (time) =>
      `Бот заблокирован, адрес не принимает почту или аккаунт удалён (известно с ${time})`,
    erased: 'Данные удалены',
    moreEvents: 'Показаны только первые события. Все они есть на странице документа.',
    names: 'Имена и названия указаны на сегодняшний день.',
    saveProof: 'Сохранить доказательство',
    seal: {
      title: 'Подпись журнала',
      notYet: 'Последние события ещё не подписаны. Обновите страницу через несколько секунд.',
      altered:
        'Справка не совпадает с тем, что было подписано: полагаться на неё нельзя. Сообщите администратору.',
      afterwards: (time) => `Подписано позже: ${time}`,
      checkpoint: 'Контрольная точка',
      covers: (size, lastEvent, branch) =>
        `размер ${size}, последнее событие ${lastEvent}, ветвь ${branch}`,
      root: 'Корневой хеш',
      key: 'Открытый ключ',
      signature: 'Подпись',
      meaning:
        'Эта контрольная точка охватывает события выше. С ней их связывает доказательство — файл, который любой может проверить командой «talon verify».',
    },
  },
};
