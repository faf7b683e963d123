import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Batches',
  none: 'No batches yet.',
  batch: 'Batch',
  state: 'State',
  files: 'Files',
  file: 'File',
  heldBack: 'Held back',
  begun: 'Begun',
  released: 'With clients since',
  of: (some: number, all: number) => `${some} of ${all}`,
  states: {
    open: 'Not sent',
    waiting: 'About to go',
    released: 'Sent',
    recalled: 'Recalled',
    undone: 'Undone',
  },
  sendFolder: 'Send a folder',
  openNotice:
    'This batch has not been sent. Choose the same folder again to go on where it stopped.',
  sendUploaded: 'Send what is uploaded',
  discard: 'Discard',
  countdown: 'Clients see nothing yet. Seconds left to undo:',
  undo: 'Undo',
  notOwn:
    'This batch is somebody else’s. Only your clients’ files are counted here, and you can recall those one by one.',
  undoneNotice: 'The batch is undone. No client saw any of it.',
  fewer:
    'Some files did not go: they were not uploaded, or the client’s documents of that name changed meanwhile. Check the folder again to see which.',
  contents: 'What goes to whom',
  contentsSent: 'What went to whom',
  why: 'Why',
  fileStates: { missing: 'Not uploaded', waiting: 'Waiting', sent: 'Sent', recalled: 'Recalled' },
  board: 'Who has got theirs',
  recall: 'Recall',
  recallTitle: (name: string) => `Recall “${name}”?`,
  recallTerms:
    'Its documents leave the clients’ lists, and their links stop working. A file that was already downloaded stays with whoever took it. Signatures go with their files. Earlier versions that it replaced will not come back.',
  taken: 'Already taken',
  nobodyTook: 'Nobody has taken a file.',
  unfinished: 'Begun, not finished',
};

export const BATCH_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Рассылки',
    none: 'Рассылок пока нет.',
    batch: 'Рассылка',
    state: 'Состояние',
    files: 'Файлов',
    file: 'Файл',
    heldBack: 'Задержано',
    begun: 'Начата',
    released: 'Доступна клиентам с',
    of: (some, all) => `${some} из ${all}`,
    states: {
      open: 'Не отправлена',
      waiting: 'Вот-вот уйдёт',
      released: 'Отправлена',
      recalled: 'Отозвана',
      undone: 'Отменена',
    },
    sendFolder: 'Разослать папку',
    openNotice:
      'Рассылка не отправлена. Выберите ту же папку ещё раз, и загрузка продолжится с того же места.',
    sendUploaded: 'Отправить загруженное',
    discard: 'Удалить',
    countdown: 'Клиенты пока ничего не видят. Секунд на отмену:',
    undo: 'Отменить рассылку',
    notOwn:
      'Это чужая рассылка. Здесь учтены только файлы ваших клиентов, и отозвать их можно по одному.',
    undoneNotice: 'Рассылка отменена. Клиенты её не видели.',
    fewer:
      'Часть файлов не ушла: они не загрузились, или у клиента за это время изменились документы с такими именами. Проверьте папку заново, чтобы увидеть, какие именно.',
    contents: 'Что кому уйдёт',
    contentsSent: 'Что кому ушло',
    why: 'Причина',
    fileStates: {
      missing: 'Не загружен',
      waiting: 'Ожидает',
      sent: 'Отправлен',
      recalled: 'Отозван',
    },
    board: 'Кто получил',
    recall: 'Отозвать',
    recallTitle: (name) => `Отозвать «${name}»?`,
    recallTerms:
      'Документы исчезнут из списков у клиентов, а ссылки перестанут работать. Уже скачанный файл останется у того, кто его скачал. Подписи отзываются вместе с файлами. Прежние версии, которые заменила рассылка, не вернутся.',
    taken: 'Уже скачано',
    nobodyTook: 'Никто ещё ничего не скачал.',
    unfinished: 'Начато, но не завершено',
  },
};
