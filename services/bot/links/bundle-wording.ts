import type { Link } from '../../domain/links/link.ts';
import type { Subject } from '../../domain/links/subject.ts';
import type { Translated } from '../../platform/text/language.ts';
import type { Reader } from '../reader.ts';
import { LINK_WORDING } from './wording.ts';

type Wording = typeof LINK_WORDING.en;

/** What is said differently of a bundle. */
const BUNDLE_WORDING: Translated<Wording> = {
  en: {
    ...LINK_WORDING.en,
    sent: (time) => `The server sent the whole archive on ${time}.`,
    used: (time) => `The link was used on ${time}, and the documents may have been downloaded.`,
    replaced: 'This link no longer works: a newer link to one or all of its documents replaced it.',
    corrected:
      'The office has replaced these documents, and there is a corrected version. Please do not use the old ones.',
    recalled: (contact) =>
      `The office has withdrawn these documents. Please do not use them. Questions: ${contact}`,
    deleted: (contact) =>
      `The time for keeping these files has run out, and they were deleted. Questions: ${contact}`,
    rightLost: (contact) => `These documents are no longer available to you. Questions: ${contact}`,
    confirmed: '✓ You have confirmed that you received them.',
    thanks: 'Thank you, the office will see that you received the documents.',
    nothingSent: 'Please download the archive first.',
    notConfirmed: {
      recalled: 'Not confirmed: the office has withdrawn these documents. Please do not use them.',
      corrected: 'Not confirmed: there is a corrected version. Please download that one.',
      unavailable: 'Not confirmed: these documents are no longer available to you.',
    },
    noRight: (contact) =>
      `These documents are not available to you: the office may have withdrawn them. If you expected them, please ask the office: ${contact}`,
    limitUntil: (time) =>
      `You have reached the limit of new links to at least one of these documents, and can ask for the archive again from ${time}.`,
    lastIsBusy: 'The archive is being downloaded by your last link right now.',
    busy: 'This archive is being downloaded right now. A new link will stop that download. Make one anyway?',
  },
  ru: {
    ...LINK_WORDING.ru,
    received: 'Документы получены',
    sent: (time) => `Сервер отправил архив целиком ${time}.`,
    used: (time) => `Ссылкой воспользовались ${time}; возможно, документы скачаны.`,
    replaced:
      'Эта ссылка больше не действует: выдана новая — на весь архив или на один из его документов.',
    corrected:
      'Офис заменил эти документы, есть исправленная версия. Пожалуйста, не пользуйтесь прежними.',
    recalled: (contact) =>
      `Офис отозвал эти документы. Пожалуйста, не пользуйтесь ими. По вопросам: ${contact}`,
    deleted: (contact) => `Срок хранения истёк, и файлы удалены. По вопросам: ${contact}`,
    rightLost: (contact) => `Эти документы вам больше недоступны. По вопросам: ${contact}`,
    thanks: 'Спасибо! Офис увидит, что документы получены.',
    nothingSent: 'Сначала скачайте архив.',
    notConfirmed: {
      recalled: 'Подтвердить нельзя: офис отозвал эти документы. Пожалуйста, не пользуйтесь ими.',
      corrected: 'Подтвердить нельзя: есть исправленная версия. Пожалуйста, скачайте её.',
      unavailable: 'Подтвердить нельзя: эти документы вам больше недоступны.',
    },
    noRight: (contact) =>
      `Эти документы вам недоступны: возможно, офис их отозвал. Если вы их ждёте, обратитесь в офис: ${contact}`,
    limitUntil: (time) =>
      `Лимит новых ссылок хотя бы на один из этих документов исчерпан. Архив можно запросить снова после ${time}.`,
    lastIsBusy: 'По вашей последней ссылке архив сейчас скачивается.',
    busy: 'Этот архив сейчас скачивается. Новая ссылка остановит загрузку. Всё равно выдать?',
  },
};

/** The words for a link, or for what one is asked for. */
export function wordsFor(reader: Reader, about: Link | Subject): Wording {
  const isBundle = 'bundle' in about ? about.bundle !== null : 'sendingId' in about;
  return reader.words(isBundle ? BUNDLE_WORDING : LINK_WORDING);
}
