import type { Translated } from '../../platform/text/language.ts';

const en = {
  about:
    'To send files or photos to the office, just send them to this chat. A caption goes with them as a note. Only the office sees them.',
  whose: 'Whose files are these? I pass them to the office once you choose.',
  whichWay:
    'You work in the office and are its client too. Which way should this go? Nothing is sent until you choose.',
  toOffice: (client: string) => `To the office, from ${client}`,
  toOfficeFor: (item: string) => `To the office, for “${item}”`,
  toClient: 'From the office, to a client',
  cancel: 'Do not send',
  cancelled: 'Nothing was sent.',
  passing: 'Passing it to the office…',
  asStaff: 'Sending from the office to a client.',
  stale: 'That has been decided already. If a file is missing, please send it again.',
  received: (count: number) =>
    count === 1 ? 'The office has your file' : `The office has your files: ${count}`,
  notReceived: 'Not received',
  noneLeft: 'You have taken these files back.',
  from: 'From',
  opened: 'opened by the office',
  more: (count: number) => `…and ${count} more.`,
  overTelegram: (megabytes: number) =>
    `Telegram does not give bots files over ${megabytes} MB. Please send it in the browser.`,
  inBrowser: 'Send in the browser',
  untilOpened: 'You can take a file back until the office has opened it.',
  whichItem: 'If this answers something that the office asked for, tap that below.',
  takeBack: (name: string) => `Take back: ${name}`,
  takeAllBack: 'Take all back',
  takenBack: 'Taken back and deleted.',
  nothingToTakeBack: 'There is nothing to take back.',
  tooLate: 'The office has already opened it, so it cannot be taken back.',
  yours: 'Files that you sent',
  noneSent: 'You have sent no files.',
  toStaff: {
    heading: 'New files from clients',
    files: (count: number) => `Files: ${count}`,
    findings: (count: number) => `held, as the scanner found a threat: ${count}`,
    where: 'They are in the console, under “From clients”',
  },
};

export const INCOMING_WORDING: Translated<typeof en> = {
  en,
  ru: {
    about:
      'Чтобы передать в офис файлы или фотографии, просто отправьте их в этот чат. Подпись станет примечанием. Их увидит только офис.',
    whose: 'Чьи это файлы? Я передам их в офис, когда вы выберете.',
    whichWay:
      'Вы и сотрудник офиса, и его клиент. Куда это отправить? Пока вы не выберете, ничего не отправится.',
    toOffice: (client) => `В офис, от клиента ${client}`,
    toOfficeFor: (item) => `В офис, к пункту «${item}»`,
    toClient: 'Из офиса клиенту',
    cancel: 'Не отправлять',
    cancelled: 'Ничего не отправлено.',
    passing: 'Передаю в офис…',
    asStaff: 'Отправляем из офиса клиенту.',
    stale: 'Выбор уже сделан. Если какого-то файла не хватает, отправьте его ещё раз.',
    received: (count) =>
      count === 1 ? 'Офис получил ваш файл' : `Офис получил ваши файлы: ${count}`,
    notReceived: 'Не получены',
    noneLeft: 'Вы забрали эти файлы назад.',
    from: 'От клиента',
    opened: 'открыт в офисе',
    more: (count) => `…и ещё ${count}.`,
    overTelegram: (megabytes) =>
      `Telegram не передаёт ботам файлы больше ${megabytes} МБ. Отправьте этот файл через браузер.`,
    inBrowser: 'Отправить через браузер',
    untilOpened: 'Файл можно забрать назад, пока в офисе его не открыли.',
    whichItem: 'Если это ответ на запрос офиса, нажмите нужный пункт ниже.',
    takeBack: (name) => `Забрать: ${name}`,
    takeAllBack: 'Забрать все назад',
    takenBack: 'Забрано назад и удалено.',
    nothingToTakeBack: 'Забирать нечего.',
    tooLate: 'В офисе это уже открыли, поэтому забрать нельзя.',
    yours: 'Отправленные вами файлы',
    noneSent: 'Вы не отправляли файлов.',
    toStaff: {
      heading: 'Новые файлы от клиентов',
      files: (count) => `Файлов: ${count}`,
      findings: (count) => `задержано антивирусом: ${count}`,
      where: 'Они в консоли, в разделе «От клиентов»',
    },
  },
};
