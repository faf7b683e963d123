import type { Translated } from '../platform/text/language.ts';
import { say } from '../domain/links/refusal-wording.ts';
import { WORDING, type Wording } from '../domain/links/page-wording.ts';

const { en, ru } = WORDING;

/** What the pages say differently of a bundle. */
export const BUNDLE_WORDING: Translated<Wording> = {
  en: {
    ...en,
    offerTitle: 'Documents for you',
    busy: {
      ...en.busy,
      text: 'The archive is being downloaded right now, perhaps in another tab.',
    },
    withdrawn: {
      ...en.withdrawn,
      text: 'It ended when your access to the documents was interrupted.',
    },
    limit: (time) =>
      `You have reached the limit of new links to at least one of these documents, and can ask for the archive again from ${time}.`,
    corrected: say(
      en.corrected.heading,
      'The office has replaced these documents. Please do not use the old ones.',
    ),
    recalled: say(
      en.recalled.heading,
      'The office has withdrawn the documents. If you downloaded them, please do not use them.',
    ),
    deleted: say(
      'These files are no longer kept',
      'The time for which the office keeps files has run out, and these were deleted. Please ' +
        'contact the office if you still need them.',
    ),
    rightLost: say(
      en.rightLost.heading,
      'The documents are no longer available to you. Please contact the office if you still need them.',
    ),
  },
  ru: {
    ...ru,
    offerTitle: 'Документы для вас',
    busy: { ...ru.busy, text: 'Архив скачивается прямо сейчас — возможно, в другой вкладке.' },
    withdrawn: {
      ...ru.withdrawn,
      text: 'Она перестала действовать, когда у вас не было доступа к документам.',
    },
    limit: (time) =>
      `Лимит новых ссылок хотя бы на один из этих документов исчерпан. Архив можно запросить снова после ${time}.`,
    corrected: say(
      ru.corrected.heading,
      'Офис заменил эти документы. Пожалуйста, не пользуйтесь прежними версиями.',
    ),
    recalled: say(
      ru.recalled.heading,
      'Офис отозвал документы. Если вы их скачали, пожалуйста, не пользуйтесь ими.',
    ),
    deleted: say(
      'Файлы больше не хранятся',
      'Срок хранения истёк, и файлы удалены. Если документы всё ещё нужны, свяжитесь с офисом.',
    ),
    rightLost: say(
      ru.rightLost.heading,
      'Эти документы вам больше недоступны. Если они всё ещё нужны, свяжитесь с офисом.',
    ),
  },
};
