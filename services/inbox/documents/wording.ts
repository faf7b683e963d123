import type { Formats } from '../../platform/text/formats.ts';
import type { Translated } from '../../platform/text/language.ts';
import { say } from '../wording.ts';

const en = {
  search: 'Search by name',
  find: 'Find',
  withdrawn:
    'The office has withdrawn these files. Please do not use the copies that you downloaded:',
  allDocuments: '‹ All documents',
  empty: 'There are no documents yet.',
  nothingFound: 'Nothing was found. One word of a name is enough.',
  untitled: (date: string) => `Sent on ${date}`,
  fetched: 'Fetched by the bot',
  download: 'Download',
  downloadAll: 'Download all',
  showAll: (count: number) => `Show all ${count}`,
  corrected: 'corrected version',
  downloaded: (time: string) => `downloaded ${time}`,
  pages: 'Pages',
  newer: '‹ Newer',
  older: 'Older ›',
  terms: (life: string, retries: number, formats: Formats) =>
    `Each download goes by a link that opens once and works for ${life}. A broken download ${retries === 0 ? 'cannot be retried' : `may be retried ${retries} ${formats.plural(retries, { one: 'time', other: 'times' })}`}.`,
  another: 'To get a file again, press its button again.',
  notYou: 'If you see a download that was not yours, please tell the office.',

  received: 'I received it',
  confirmed: '✓ You have confirmed that you received it.',
  thanks: 'Thank you. The office will see that you received what you have downloaded.',
  nothingSent: 'Please download first, and confirm once the download has finished.',

  busy: say(
    'This is being downloaded right now',
    'Perhaps in another tab, or on another device. A new download will stop that one.',
  ),
  cut: 'Stop it and download here',
  limit: (time: string) =>
    say(
      'Too many downloads for now',
      `You have reached the limit of new links, and can try again from ${time}. If you cannot wait, please contact the office.`,
    ),
  noSecondLink: say(
    'A link has already been given',
    'The office gives only one link to each document. Please contact the office if you need it again.',
  ),
  paused: say(
    'Downloads are paused',
    'The office is finishing some maintenance. Please try again later.',
  ),
  replaced: say(
    'There is a corrected version',
    'The office has replaced what it sent. Please do not use the old version.',
  ),
  correction: 'Get the corrected version',
  recalled: say('The office has withdrawn this', 'If you downloaded it, please do not use it.'),
  deleted: say(
    'This is no longer kept',
    'The time for which files are kept has run out. Please contact the office if you still need it.',
  ),
  noRight: say(
    'This is not available to you',
    'The office may have withdrawn it. If you expected it, please ask the office.',
  ),
};

export const DOCUMENT_WORDING: Translated<typeof en> = {
  en,
  ru: {
    search: 'Поиск по названию',
    find: 'Найти',
    withdrawn: 'Офис отозвал эти файлы. Пожалуйста, не пользуйтесь скачанными копиями:',
    allDocuments: '‹ Все документы',
    empty: 'Документов пока нет.',
    nothingFound: 'Ничего не найдено. Для поиска хватит одного слова из названия.',
    untitled: (date) => `Отправлено ${date}`,
    fetched: 'Загружено ботом',
    download: 'Скачать',
    downloadAll: 'Скачать все',
    showAll: (count) => `Показать все (${count})`,
    corrected: 'исправленная версия',
    downloaded: (time) => `скачан ${time}`,
    pages: 'Страницы',
    newer: '‹ Новее',
    older: 'Раньше ›',
    terms: (life, retries, formats) =>
      `Каждая загрузка идёт по одноразовой ссылке, срок её действия — ${life}. Оборвавшуюся загрузку ${retries === 0 ? 'повторить нельзя' : `можно повторить ${retries} ${formats.plural(retries, { few: 'раза', other: 'раз' })}`}.`,
    another: 'Чтобы получить файл снова, нажмите его кнопку ещё раз.',
    notYou: 'Если файл скачивали не вы, сообщите в офис.',

    received: 'Подтвердить получение',
    confirmed: '✓ Вы подтвердили получение.',
    thanks: 'Спасибо! Офис увидит, что скачанные документы получены.',
    nothingSent: 'Сначала скачайте документы и дождитесь конца загрузки.',

    busy: say(
      'Загрузка уже идёт',
      'Возможно, в другой вкладке или на другом устройстве. Новая загрузка её остановит.',
    ),
    cut: 'Остановить и скачать здесь',
    limit: (time) =>
      say(
        'Слишком много загрузок',
        `Лимит новых ссылок исчерпан. Попробуйте снова после ${time}. Если документы нужны срочно, свяжитесь с офисом.`,
      ),
    noSecondLink: say(
      'Ссылка уже выдавалась',
      'Офис выдаёт только одну ссылку на каждый документ. Если он нужен снова, свяжитесь с офисом.',
    ),
    paused: say('Загрузки приостановлены', 'В офисе идут технические работы. Попробуйте позже.'),
    replaced: say(
      'Есть исправленная версия',
      'Офис заменил отправленное. Пожалуйста, не пользуйтесь прежней версией.',
    ),
    correction: 'Получить исправленную версию',
    recalled: say(
      'Офис отозвал отправленное',
      'Если вы успели это скачать, пожалуйста, не пользуйтесь им.',
    ),
    deleted: say(
      'Срок хранения истёк',
      'Файлы удалены. Если они всё ещё нужны, свяжитесь с офисом.',
    ),
    noRight: say(
      'Документ вам недоступен',
      'Возможно, офис его отозвал. Если вы его ждёте, обратитесь в офис.',
    ),
  },
};
