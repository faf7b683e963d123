import type { Translated } from '../../platform/text/language.ts';

const en = {
  about: (office: string) =>
    `I hand out documents from ${office}. Tap a document and I send a link that downloads it once. If you need the document again, tap it again.\n\nTo search, send me part of a document’s name. To pass files or photos to the office, send them here.`,
  commands: {
    documents: 'My documents',
    send: 'Send files to the office',
    web: 'My documents and proofs of delivery, in a browser',
    language: 'Language · Язык',
    leave: 'Stop getting a client’s documents',
    help: 'How this works',
  },
  contact: (contact: string) => `The office does not read this chat. To reach it: ${contact}`,
  unknownCommand: 'I do not know that command. These are the ones I know:',
  onlyText:
    'I pass on only the files and photos of the office’s clients, and no messages. To find a document, send me part of its name.',
  pastedLink:
    'That is a private link: open it in a browser rather than sending it here, and do not pass it on. For a new download link, tap the document in “My documents”.',
  staleButton: 'This button no longer works. Send /documents.',
};

export const HELP_WORDING: Translated<typeof en> = {
  en,
  ru: {
    about: (office) =>
      `Здесь выдаёт документы ${office}. Нажмите на документ, и я пришлю ссылку, по которой его можно скачать один раз. Если документ понадобится снова, нажмите на него ещё раз.\n\nДля поиска отправьте часть названия. Чтобы передать в офис файлы или фотографии, отправьте их сюда.`,
    commands: {
      documents: 'Мои документы',
      send: 'Отправить файлы в офис',
      web: 'Мои документы и доказательства доставки в браузере',
      language: 'Язык · Language',
      leave: 'Отключиться от клиента',
      help: 'Как это работает',
    },
    contact: (contact) => `Сотрудники офиса этот чат не читают. Связаться с ними: ${contact}`,
    unknownCommand: 'Такой команды я не знаю. Вот что я умею:',
    onlyText:
      'Я передаю в офис только файлы и фотографии его клиентов, а сообщения не передаю. Чтобы найти документ, отправьте часть его названия.',
    pastedLink:
      'Это личная ссылка: откройте её в браузере и никому не пересылайте. Чтобы получить новую ссылку для скачивания, откройте «Мои документы» и нажмите на документ.',
    staleButton: 'Эта кнопка больше не работает. Отправьте /documents.',
  },
};
