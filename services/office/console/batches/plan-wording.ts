import type { Translated } from '../../../platform/text/language.ts';

const en = {
  plan: 'What goes to whom',
  send: (files: number, clients: number) => `Send (files: ${files}, clients: ${clients})`,
  nothingToSend: 'There is nothing to send.',
  staying: (files: number) => `Files that will not go unless you decide or mend them: ${files}.`,
  verdicts: {
    held: 'Held',
    refused: 'Refused',
    send: 'To send',
    sent: 'Sent before',
    ignored: 'Ignored',
  },
  files: (count: number) => `files: ${count}`,
  noFolder: 'In no folder',
  find: 'Find a file or a client in the plan',
  change: 'Change',
  wholeFolder: 'Change the whole folder',
  rules: {
    manifest: 'By the manifest.',
    choice: 'By your choice.',
  },
  forAccounts: (count: number) => `Only for chosen accounts: ${count}.`,
  systemFiles: 'Left by a NAS, a sync tool or an operating system',
  missing: 'In the manifest, but not in the folder',
  row: (row: number) => `row ${row}`,
  odd: 'Unusual against the last months',
  oddities: {
    nothing: (usual: number) => `Nothing this month. Usual number of files: ${usual}.`,
    few: (usual: number, files: number) => `Fewer files than usual: ${files} against ${usual}.`,
    many: (usual: number, files: number) => `More files than usual: ${files} against ${usual}.`,
  },
  likely: (folders: number, clients: number): string =>
    folders === 1
      ? 'This folder looks like this client'
      : `These ${folders} folders look like ${clients === 1 ? 'this client' : `these ${clients} clients`}`,
  likelyHint: 'Untick any that is wrong. Confirming sends nothing yet.',
  unsure: (folders: number) =>
    folders === 1 ? 'Whose is this folder?' : `Whose are these ${folders} folders?`,
  unsureHint: 'A folder without a tick stays held.',
  chosenFolder: 'the chosen folder itself',
  twin: 'Similar name',
  other: 'Another client…',
  nobodys: 'This folder is nobody’s',
  leaveOut: 'Leave out',
  remember: 'Remember these names for later batches',
  fit: (files: number) => (files === 1 ? 'This file fits' : `These ${files} files all fit`),
  fitClients: (clients: number) => `Clients who would get them: ${clients}. For example:`,
  doubtful:
    'This number could as well be an invoice’s own, a date or a counterparty’s code. Use the pattern only if it is always the code of the client who should get the file.',
  useSaved: 'Use and save this pattern',
  useOnce: 'Use this pattern for this batch',
  ownPattern: 'Write a pattern of your own',
  tryPattern: 'Try it on this plan',
};

export const PLAN_WORDING: Translated<typeof en> = {
  en,
  ru: {
    plan: 'Что кому уйдёт',
    send: (files, clients) => `Отправить (файлов: ${files}, клиентов: ${clients})`,
    nothingToSend: 'Отправлять нечего.',
    staying: (files) => `Файлов, которые не уйдут без вашего решения или исправления: ${files}.`,
    verdicts: {
      held: 'Задержано',
      refused: 'Отклонено',
      send: 'К отправке',
      sent: 'Отправлено раньше',
      ignored: 'Пропущено',
    },
    files: (count) => `файлов: ${count}`,
    noFolder: 'Вне папок',
    find: 'Найти в плане файл или клиента',
    change: 'Изменить',
    wholeFolder: 'Изменить для всей папки',
    rules: {
      manifest: 'По реестру.',
      choice: 'По вашему выбору.',
    },
    forAccounts: (count) => `Только для выбранных аккаунтов: ${count}.`,
    systemFiles: 'Служебные файлы хранилища, синхронизации или системы',
    missing: 'Есть в реестре, но нет в папке',
    row: (row) => `строка ${row}`,
    odd: 'Не так, как в прошлые месяцы',
    oddities: {
      nothing: (usual) => `В этом месяце ничего. Обычно файлов: ${usual}.`,
      few: (usual, files) => `Файлов меньше обычного: ${files} вместо ${usual}.`,
      many: (usual, files) => `Файлов больше обычного: ${files} вместо ${usual}.`,
    },
    likely: (folders, clients) =>
      folders === 1
        ? 'Похоже, это папка этого клиента'
        : `Похоже, это папки этих клиентов (папок: ${folders}, клиентов: ${clients})`,
    likelyHint: 'Снимите отметку там, где это не так. После подтверждения ещё ничего не уйдёт.',
    unsure: (folders) => (folders === 1 ? 'Чья это папка?' : `Чьи это папки? Всего: ${folders}`),
    unsureHint: 'Папка без отметки останется задержанной.',
    chosenFolder: 'сама выбранная папка',
    twin: 'Похожее название',
    other: 'Другой клиент…',
    nobodys: 'Эта папка ничья',
    leaveOut: 'Не отправлять',
    remember: 'Запомнить эти названия для следующих рассылок',
    fit: (files) =>
      files === 1 ? 'Этот файл подходит под шаблон' : `Эти файлы (${files}) подходят под шаблон`,
    fitClients: (clients) => `Клиентов, которые их получат: ${clients}. Например:`,
    doubtful:
      'Это число может оказаться номером счёта, датой или кодом контрагента. Применяйте шаблон, только если это всегда код клиента, которому предназначен файл.',
    useSaved: 'Применить и сохранить шаблон',
    useOnce: 'Применить шаблон к этой рассылке',
    ownPattern: 'Написать свой шаблон',
    tryPattern: 'Попробовать на этом плане',
  },
};
