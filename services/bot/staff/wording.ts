import type { Translated } from '../../platform/language.ts';

const en = {
  file: 'File',
  client: 'Client',
  code: 'Code',
  choose: 'Which client is it for? Type a part of the name or the code.',
  recent: 'Or pick a recent one:',
  found: 'Pick the client, or type something else.',
  more: 'More clients match than are shown.',
  nobody: 'No client matches. Type another part of the name or the code.',
  confirm: 'Check before sending',
  noAccount: 'This client has no Telegram account yet. The file will wait for one.',
  sendTo: (client: string) => `Send to ${client}`,
  another: 'Another client',
  cancel: 'Cancel',
  cancelled: 'Cancelled. Nothing was sent.',
  sent: '✓ Sent',
  recall: 'If that was a mistake, recall it in the console: /login',
  over: 'This is out of date, and nothing was sent by it. Send the file again.',
  viewer: 'Your role does not let you send documents. An administrator can change it.',
  asFile:
    'Telegram compresses photos and videos and drops their names, so this was not taken. Send it as a file: 📎, then “File”.',
  badName:
    'This file has no name, or one that cannot be kept: over 255 bytes, or with a slash or a hidden character. Rename it and send it again.',
  overTelegram: (size: string, megabytes: number) =>
    `This file is ${size}, and Telegram lets a bot take only ${megabytes} MB. Upload it in the console instead: /login`,
  overOffice: (limit: string) => `This file is over the office’s limit of ${limit}.`,
  empty: 'This file is empty, so it was not taken.',
  noRoom: 'Not sent: the server’s disk is full. Tell the administrator.',
  notFetched:
    'Not sent: Telegram did not hand over the file. Try again, or upload it in the console: /login',
};

export const STAFF_WORDING: Translated<typeof en> = {
  en,
  ru: {
    file: 'Файл',
    client: 'Клиент',
    code: 'Код',
    choose: 'Какому клиенту отправить? Напишите часть названия или код.',
    recent: 'Или выберите из недавних:',
    found: 'Выберите клиента или напишите другой запрос.',
    more: 'Показаны не все подходящие клиенты.',
    nobody: 'Такого клиента нет. Напишите другую часть названия или код.',
    confirm: 'Проверьте перед отправкой',
    noAccount: 'У клиента пока нет аккаунта в Telegram. Файл дождётся его подключения.',
    sendTo: (client) => `Отправить: ${client}`,
    another: 'Другой клиент',
    cancel: 'Отмена',
    cancelled: 'Отменено. Ничего не отправлено.',
    sent: '✓ Отправлено',
    recall: 'Если это ошибка, отзовите документ в консоли: /login',
    over: 'Кнопка устарела, по ней ничего не отправлено. Пришлите файл ещё раз.',
    viewer: 'Ваша роль не позволяет отправлять документы. Её может изменить администратор.',
    asFile:
      'Фото и видео Telegram сжимает и не сохраняет их имена, поэтому так отправить нельзя. Пришлите это файлом: 📎, затем «Файл».',
    badName:
      'У файла нет имени или его нельзя сохранить: оно длиннее 255 байт либо содержит косую черту или скрытый символ. Переименуйте файл и пришлите снова.',
    overTelegram: (size, megabytes) =>
      `Размер файла — ${size}, а Telegram отдаёт боту не больше ${megabytes} МБ. Загрузите его через консоль: /login`,
    overOffice: (limit) => `Файл больше установленного в офисе предела: ${limit}.`,
    empty: 'Файл пустой, поэтому он не принят.',
    noRoom: 'Не отправлено: на сервере закончилось место. Сообщите администратору.',
    notFetched:
      'Не отправлено: Telegram не отдал файл. Попробуйте ещё раз или загрузите его через консоль: /login',
  },
};
