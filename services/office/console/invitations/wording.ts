import type { Translated } from '../../../platform/language.ts';

const en = {
  title: 'Invitations',
  one: 'Invitation',
  qr: (name: string) => `QR code of the invitation for ${name}`,
  howTo: (office: string) =>
    `To get documents from ${office} in Telegram, scan the code or open the link, then press Start.`,
  until: (time: string) => `It works once, until ${time}.`,
  shownOnce:
    'Shown only now. Whoever opens an invitation first gets all of its client’s documents, so give it to nobody else.',
  about:
    'Makes one invitation for each client that has no Telegram account, as a sheet of QR codes to print and a table for a mailing. Earlier invitations go on working until they expire.',
  waiting: (count: number) => `Clients without an account: ${count}.`,
  firstOnly: (count: number) =>
    `More than ${count} clients have no account. They are invited ${count} at a time.`,
  nobody: 'Every client has an account.',
  seeThem: 'See them',
  make: 'Make the invitations',
  makeMore: 'Make the next sheet',
  table: 'Download as CSV',
  link: 'Link',
  expires: 'Good until',
};

export const INVITATION_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Приглашения',
    one: 'Приглашение',
    qr: (name) => `QR-код приглашения: ${name}`,
    howTo: (office) =>
      `${office} выдаёт документы в Telegram. Отсканируйте код или откройте ссылку и нажмите «Начать».`,
    until: (time) => `Сработает один раз, до ${time}.`,
    shownOnce:
      'Показывается только сейчас. Кто первым откроет приглашение, тот получит все документы клиента, поэтому не передавайте его посторонним.',
    about:
      'Для каждого клиента без аккаунта Telegram будет создано по приглашению: лист с QR-кодами для печати и таблица для рассылки. Прежние приглашения действуют до конца своего срока.',
    waiting: (count) => `Клиентов без аккаунта: ${count}.`,
    firstOnly: (count) =>
      `Клиентов без аккаунта больше ${count}. Приглашения создаются по ${count} за раз.`,
    nobody: 'У всех клиентов есть аккаунт.',
    seeThem: 'Посмотреть',
    make: 'Создать приглашения',
    makeMore: 'Создать следующий лист',
    table: 'Скачать CSV',
    link: 'Ссылка',
    expires: 'Действует до',
  },
};
