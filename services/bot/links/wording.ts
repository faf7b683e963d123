import type { Formats } from '../../platform/text/formats.ts';
import type { Translated } from '../../platform/text/language.ts';

const en = {
  download: 'Download',
  newLink: 'New link',
  received: 'I received it',

  lives: (duration: string, until: string) => `The link works for ${duration}, until ${until}.`,
  opensOnce: (retries: number, formats: Formats) =>
    retries === 0
      ? 'It opens once, and a broken download cannot be retried.'
      : `It opens once, and a broken download may be retried ${retries} ${formats.plural(retries, { one: 'time', other: 'times' })}.`,
  another: '“New link” brings another.',

  sent: (time: string) => `The server sent the whole file on ${time}.`,
  used: (time: string) => `The link was used on ${time}, and the file may have been downloaded.`,
  notYou: (contact: string) => `If that was not you, please tell the office: ${contact}`,
  deleted: (contact: string) =>
    `The time for keeping this file has run out, and it was deleted. Questions: ${contact}`,
  withdrawn: (contact: string) => `The office has withdrawn this link. Questions: ${contact}`,
  confirmed: '✓ You have confirmed that you received it.',
  thanks: 'Thank you, the office will see that you received it.',
  nothingSent: 'Please download the file first.',

  noRight: (contact: string) =>
    `This document is not available to you. If you expected it, please ask the office: ${contact}`,
  limit: (contact: string) =>
    `You have asked for many links to this document in a short time, so I cannot make another just now. Please contact the office: ${contact}`,
  paused: (contact: string) =>
    `Sorry, links are paused while the office finishes some maintenance. Please try again later. If it is urgent, contact the office: ${contact}`,
  busy: 'This document is being downloaded right now. A new link will stop that download. Make one anyway?',
  cut: 'Stop it and make a new link',

  stuck: 'A client has reached the limit of new links, and may need help.',
  client: 'Client',
  document: 'Document',
  account: 'Account',
};

export const LINK_WORDING: Translated<typeof en> = {
  en,
  ru: {
    download: 'Скачать',
    newLink: 'Новая ссылка',
    received: 'Документ получен',

    lives: (duration, until) => `Срок действия ссылки — ${duration}, до ${until}.`,
    opensOnce: (retries, formats) =>
      retries === 0
        ? 'Она открывается один раз, и оборвавшуюся загрузку повторить нельзя.'
        : `Она открывается один раз, а оборвавшуюся загрузку можно повторить ${retries} ${formats.plural(retries, { few: 'раза', other: 'раз' })}.`,
    another: 'Кнопка «Новая ссылка» выдаст другую.',

    sent: (time) => `Сервер отправил файл целиком ${time}.`,
    used: (time) => `Ссылкой воспользовались ${time}; возможно, файл скачан.`,
    notYou: (contact) => `Если это были не вы, сообщите в офис: ${contact}`,
    deleted: (contact) => `Срок хранения истёк, и файл удалён. По вопросам: ${contact}`,
    withdrawn: (contact) => `Офис отозвал эту ссылку. По вопросам: ${contact}`,
    confirmed: '✓ Вы подтвердили получение.',
    thanks: 'Спасибо! Офис увидит, что документ получен.',
    nothingSent: 'Сначала скачайте файл.',

    noRight: (contact) =>
      `Этот документ вам недоступен. Если вы его ждёте, обратитесь в офис: ${contact}`,
    limit: (contact) =>
      `Вы запросили много ссылок на этот документ за короткое время, и выдать ещё одну сейчас нельзя. Пожалуйста, свяжитесь с офисом: ${contact}`,
    paused: (contact) =>
      `Извините, выдача ссылок приостановлена: в офисе идут технические работы. Пожалуйста, попробуйте позже. Если вопрос срочный, свяжитесь с офисом: ${contact}`,
    busy: 'Этот документ сейчас скачивается. Новая ссылка остановит загрузку. Всё равно выдать?',
    cut: 'Остановить и выдать новую ссылку',

    stuck: 'Клиент исчерпал лимит новых ссылок. Возможно, ему нужна помощь.',
    client: 'Клиент',
    document: 'Документ',
    account: 'Аккаунт',
  },
};
