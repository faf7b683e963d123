import type { Translated } from '../../../platform/text/language.ts';

const en = {
  title: 'Title for the client (optional)',
  note: 'Note for the client (optional)',
  noteHint: 'Everybody who gets one of the files reads the title and the note.',
  sending: 'Sending',
  untitled: 'No title',
  documents: (count: number) => `Its documents: ${count}`,
  withdrawn: 'Its withdrawn documents and the proof of delivery',
  isOpen: 'More files are expected, so the client has not been told yet.',
  tellNow: 'Tell the client now',
  reword: 'Change the title or the note',
  rewordTerms:
    'The inbox and later reminders will say so. Messages that have gone stay as they are.',
  titleColumn: 'Heading over the titles (optional)',
  noteColumn: 'Heading over the notes (optional)',
  columnsHint:
    'Columns headed “Title for client” and “Note for client” give each client its own title and note. A table with only codes and these will do.',
  unread: (heading: string) =>
    `Clients will not see the manifest’s column “${heading}”. If it is meant for them, enter it as the heading over the titles or the notes.`,
  unused: (codes: string) => `These codes have a title or a note, and no file: ${codes}`,
};

export const SENDING_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Заголовок для клиента (необязательно)',
    note: 'Примечание для клиента (необязательно)',
    noteHint: 'Заголовок и примечание увидит каждый, кто получит хотя бы один из файлов.',
    sending: 'Комплект',
    untitled: 'Без заголовка',
    documents: (count) => `Документов в нём: ${count}`,
    withdrawn: 'Отозванные документы и доказательство доставки',
    isOpen: 'Ожидаются ещё файлы, поэтому клиент пока не уведомлён.',
    tellNow: 'Уведомить клиента сейчас',
    reword: 'Изменить заголовок или примечание',
    rewordTerms:
      'Новый текст появится в списке документов и в напоминаниях. Отправленные сообщения не изменятся.',
    titleColumn: 'Столбец с заголовками (необязательно)',
    noteColumn: 'Столбец с примечаниями (необязательно)',
    columnsHint:
      'Столбцы «Заголовок для клиента» и «Примечание для клиента» задают каждому клиенту свой текст. Достаточно таблицы только с кодами и этими столбцами.',
    unread: (heading) =>
      `Столбец «${heading}» клиенты не увидят. Если он предназначен для них, укажите его как столбец с заголовками или с примечаниями.`,
    unused: (codes) => `Для этих кодов есть заголовок или примечание, но нет файлов: ${codes}`,
  },
};
