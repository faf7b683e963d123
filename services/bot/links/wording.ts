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
  expired: (time: string) => `The link expired on ${time}.`,
  exhausted: 'The download broke too many times, and the link has no retries left.',
  replaced: 'This link no longer works: a newer one has replaced it.',
  restored: 'This link no longer works: the service was restored from a backup.',
  withdrawn: 'This link was revoked.',

  corrected:
    'The office has replaced this document with a corrected version. Please do not use the old one.',
  correction: 'Get the corrected version',
  recalled: (contact: string) =>
    `The office has withdrawn this document. Please do not use it. Questions: ${contact}`,
  deleted: (contact: string) =>
    `The time for keeping this file has run out, and it was deleted. Questions: ${contact}`,
  mediaDeleted:
    'This file is no longer kept. To get it again, send me the link to the video or track once more.',
  rightLost: (contact: string) =>
    `This document is no longer available to you. Questions: ${contact}`,

  confirmed: '✓ You have confirmed that you received it.',
  thanks: 'Thank you, the office will see that you received it.',
  nothingSent: 'Please download the file first.',
  notConfirmed: {
    recalled: 'Not confirmed: the office has withdrawn this document. Please do not use it.',
    corrected: 'Not confirmed: this document has a corrected version. Please download that one.',
    unavailable: 'Not confirmed: this document is no longer available to you.',
  },

  noRight: (contact: string) =>
    `This document is not available to you: the office may have withdrawn it. If you expected it, please ask the office: ${contact}`,
  limitUntil: (time: string) =>
    `You have reached the limit of new links to this document, and can ask again from ${time}.`,
  noSecondLink: (contact: string) =>
    `The office gives only one link to each document. If you need it again, please contact the office: ${contact}`,
  lastWorks: (until: string) =>
    `Your last link still works, until ${until}: tap “Download” in its message above.`,
  lastIsBusy: 'The file is being downloaded by your last link right now.',
  cannotWait: (contact: string) => `If you cannot wait, please contact the office: ${contact}`,
  paused: (contact: string) =>
    `Sorry, links are paused while the office finishes some maintenance. Please try again later. If it is urgent, contact the office: ${contact}`,
  busy: 'This document is being downloaded right now. A new link will stop that download. Make one anyway?',
  cut: 'Stop it and make a new link',
  wasCut: 'You asked for a new link instead of the one that was in use.',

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
    expired: (time) => `Срок действия ссылки истёк ${time}.`,
    exhausted: 'Загрузка обрывалась слишком часто, и попытки по этой ссылке закончились.',
    replaced: 'Эта ссылка больше не действует: вместо неё выдана новая.',
    restored: 'Эта ссылка больше не действует: сервис восстановлен из резервной копии.',
    withdrawn: 'Эта ссылка отозвана.',

    corrected:
      'Офис заменил этот документ исправленной версией. Пожалуйста, не пользуйтесь прежней.',
    correction: 'Получить исправленную версию',
    recalled: (contact) =>
      `Офис отозвал этот документ. Пожалуйста, не пользуйтесь им. По вопросам: ${contact}`,
    deleted: (contact) => `Срок хранения истёк, и файл удалён. По вопросам: ${contact}`,
    mediaDeleted:
      'Этот файл больше не хранится. Чтобы получить его снова, ещё раз пришлите мне ссылку на видео или трек.',
    rightLost: (contact) => `Этот документ вам больше недоступен. По вопросам: ${contact}`,

    confirmed: '✓ Вы подтвердили получение.',
    thanks: 'Спасибо! Офис увидит, что документ получен.',
    nothingSent: 'Сначала скачайте файл.',
    notConfirmed: {
      recalled: 'Подтвердить нельзя: офис отозвал этот документ. Пожалуйста, не пользуйтесь им.',
      corrected:
        'Подтвердить нельзя: у документа есть исправленная версия. Пожалуйста, скачайте её.',
      unavailable: 'Подтвердить нельзя: этот документ вам больше недоступен.',
    },

    noRight: (contact) =>
      `Этот документ вам недоступен: возможно, офис его отозвал. Если вы его ждёте, обратитесь в офис: ${contact}`,
    limitUntil: (time) =>
      `Лимит новых ссылок на этот документ исчерпан. Следующую можно запросить после ${time}.`,
    noSecondLink: (contact) =>
      `Офис выдаёт только одну ссылку на каждый документ. Если он понадобится снова, свяжитесь с офисом: ${contact}`,
    lastWorks: (until) =>
      `Ваша последняя ссылка ещё действует, до ${until}: нажмите «Скачать» в сообщении выше.`,
    lastIsBusy: 'По вашей последней ссылке файл сейчас скачивается.',
    cannotWait: (contact) => `Если документ нужен срочно, свяжитесь с офисом: ${contact}`,
    paused: (contact) =>
      `Извините, выдача ссылок приостановлена: в офисе идут технические работы. Пожалуйста, попробуйте позже. Если вопрос срочный, свяжитесь с офисом: ${contact}`,
    busy: 'Этот документ сейчас скачивается. Новая ссылка остановит загрузку. Всё равно выдать?',
    cut: 'Остановить и выдать новую ссылку',
    wasCut: 'Вы запросили новую ссылку вместо той, по которой шла загрузка.',

    stuck: 'Клиент исчерпал лимит новых ссылок. Возможно, ему нужна помощь.',
    client: 'Клиент',
    document: 'Документ',
    account: 'Аккаунт',
  },
};
