import type { Translated } from '../../platform/text/language.ts';

const en = {
  about: (office: string) =>
    `I hand out documents from ${office}. Tap a document and I send a link that downloads it once. If you need the document again, tap it again.\n\nTo search, send me part of a document’s name.`,
  commands: {
    documents: 'My documents',
    web: 'My documents in a browser',
    language: 'Language · Язык',
    leave: 'Stop getting a client’s documents',
    help: 'How this works',
  },
  contact: (contact: string) => `The office does not read this chat. To reach it: ${contact}`,
  unknownCommand: 'I do not know that command. These are the ones I know:',
  onlyText:
    'I only understand text, and cannot pass files or messages on. To find a document, send me part of its name.',
  pastedLink:
    'That is a private link: open it in a browser rather than sending it here, and do not pass it on. For a new download link, tap the document in “My documents”.',
  staleButton: 'This button no longer works. Send /documents.',
};

export const HELP_WORDING: Translated<typeof en> = {
  en,
  ru: {
    about: (office) =>
      `Здесь выдаёт документы ${office}. Нажмите на документ, и я пришлю ссылку, по которой его можно скачать один раз. Если документ понадобится снова, нажмите на него ещё раз.\n\nДля поиска отправьте часть названия.`,
    commands: {
      documents: 'Мои документы',
      web: 'Мои документы в браузере',
      language: 'Язык · Language',
      leave: 'Отключиться от клиента',
      help: 'Как это работает',
    },
    contact: (contact) => `Сотрудники офиса этот чат не читают. Связаться с ними: ${contact}`,
    unknownCommand: 'Такой команды я не знаю. Вот что я умею:',
    onlyText:
      'Я понимаю только текст и не передаю файлы и сообщения. Чтобы найти документ, отправьте часть его названия.',
    pastedLink:
      'Это личная ссылка: откройте её в браузере и никому не пересылайте. Чтобы получить новую ссылку для скачивания, откройте «Мои документы» и нажмите на документ.',
    staleButton: 'Эта кнопка больше не работает. Отправьте /documents.',
  },
};
