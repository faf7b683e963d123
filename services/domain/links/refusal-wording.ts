import type { Translated } from '../../platform/text/language.ts';

export interface Message {
  heading: string;
  text: string;
}

export const say = (heading: string, text: string): Message => ({ heading, text });

/** What happened to a link. The advice is given only if the bot would make a new one. */
const cause = (heading: string, text: string, advice: string): Message & { advice: string } => ({
  heading,
  text,
  advice,
});

const en = {
  busy: cause(
    'This link is busy',
    'The document is being downloaded right now, perhaps in another tab.',
    'If it is not you, get a new link: that stops the download.',
  ),
  freeAgain: 'If that download breaks, the link will work again.',
  spent: (time: string) =>
    cause(
      'This link has been used',
      `The link opens once, and was used on ${time}. If that was not you, please tell the office.`,
      'If you do not have the file, get a new link.',
    ),
  exhausted: cause(
    'This link has no retries left',
    'The download broke too many times.',
    'Get a new link, on a steadier connection if you can.',
  ),
  expired: (time: string) =>
    cause('This link has expired', `It worked until ${time}.`, 'A new one takes a single tap.'),
  reissued: cause(
    'This link was revoked',
    'A newer link has replaced it: look for that one in the bot.',
    'Or get another.',
  ),
  withdrawn: cause(
    'This link was revoked',
    'It ended when your access to the document was interrupted.',
    'You can get a new one.',
  ),
  restored: cause(
    'This link was revoked',
    'The service was restored from a backup, and all earlier links were ended as a precaution.',
    'Please get a new one.',
  ),
  notHolder: cause(
    'This download was started elsewhere',
    'It goes on only in the browser or on the network where it began. Open the link from the bot ' +
      'again.',
    'If that fails, get a new one.',
  ),
  superseded: cause(
    'A later download replaced this one',
    'Open the link from the bot again.',
    'If that fails, get a new one.',
  ),
  budget: cause(
    'This download was restarted too often',
    'Open the link from the bot again.',
    'If that fails, get a new one.',
  ),

  limit: (time: string) =>
    `You have reached the limit of new links to this document, and can ask the bot again from ${time}.`,
  noSecondLink:
    'The office gives only one link to each document. Please contact the office if you need it again.',
  paused: 'New links are paused while the office finishes some maintenance. Please try later.',
  corrected: say(
    'There is a corrected version',
    'The office has replaced this document. Please do not use the old one.',
  ),
  correction: 'Get the corrected version',
  recalled: say(
    'This link was revoked',
    'The office has withdrawn the document. If you downloaded it, please do not use it.',
  ),
  deleted: say(
    'This file is no longer kept',
    'The time for which the office keeps files has run out, and this one was deleted. Please ' +
      'contact the office if you still need it.',
  ),
  mediaDeleted: say(
    'This file is no longer kept',
    'Large videos and tracks are kept only for a short time. To get it again, send the bot the ' +
      'link to the video or track once more.',
  ),
  rightLost: say(
    'This link was revoked',
    'The document is no longer available to you. Please contact the office if you still need it.',
  ),
};

const ru: typeof en = {
  busy: cause(
    'Ссылка занята',
    'Документ скачивается прямо сейчас — возможно, в другой вкладке.',
    'Если скачиваете не вы, получите новую ссылку: это остановит загрузку.',
  ),
  freeAgain: 'Если загрузка оборвётся, ссылка снова заработает.',
  spent: (time) =>
    cause(
      'Ссылка уже использована',
      `Ссылка одноразовая, и ею воспользовались ${time}. Если это были не вы, сообщите в офис.`,
      'Если файла у вас нет, получите новую ссылку.',
    ),
  exhausted: cause(
    'Попытки по этой ссылке исчерпаны',
    'Загрузка обрывалась слишком много раз.',
    'Получите новую ссылку — лучше там, где связь надёжнее.',
  ),
  expired: (time) =>
    cause(
      'Срок действия ссылки истёк',
      `Она действовала до ${time}.`,
      'Новую можно получить одним нажатием.',
    ),
  reissued: cause(
    'Ссылка отозвана',
    'Вместо неё выдана новая: она в чате с ботом.',
    'Можно получить и ещё одну.',
  ),
  withdrawn: cause(
    'Ссылка отозвана',
    'Она перестала действовать, когда у вас не было доступа к документу.',
    'Сейчас можно получить новую.',
  ),
  restored: cause(
    'Ссылка отозвана',
    'Сервис восстановлен из резервной копии, и все прежние ссылки отозваны в целях безопасности.',
    'Пожалуйста, получите новую.',
  ),
  notHolder: cause(
    'Эта загрузка начата в другом месте',
    'Продолжить её можно только в том браузере или в той сети, где она началась. Откройте ссылку ' +
      'из бота ещё раз.',
    'Если не поможет, получите новую.',
  ),
  superseded: cause(
    'Эту загрузку заменила более поздняя',
    'Откройте ссылку из бота ещё раз.',
    'Если не поможет, получите новую.',
  ),
  budget: cause(
    'Загрузку начинали заново слишком часто',
    'Откройте ссылку из бота ещё раз.',
    'Если не поможет, получите новую.',
  ),

  limit: (time) =>
    `Лимит новых ссылок на этот документ исчерпан. Следующую можно запросить у бота после ${time}.`,
  noSecondLink:
    'Офис выдаёт только одну ссылку на каждый документ. Если он нужен снова, свяжитесь с офисом.',
  paused: 'Выдача новых ссылок приостановлена: в офисе идут технические работы. Попробуйте позже.',
  corrected: say(
    'Есть исправленная версия',
    'Офис заменил этот документ. Пожалуйста, не пользуйтесь прежней версией.',
  ),
  correction: 'Получить исправленную версию',
  recalled: say(
    'Ссылка отозвана',
    'Офис отозвал документ. Если вы его скачали, пожалуйста, не пользуйтесь им.',
  ),
  deleted: say(
    'Файл больше не хранится',
    'Срок хранения истёк, и файл удалён. Если документ всё ещё нужен, свяжитесь с офисом.',
  ),
  mediaDeleted: say(
    'Файл больше не хранится',
    'Большие видео и треки хранятся недолго. Чтобы получить файл снова, ещё раз пришлите боту ' +
      'ссылку на видео или трек.',
  ),
  rightLost: say(
    'Ссылка отозвана',
    'Этот документ вам больше недоступен. Если он всё ещё нужен, свяжитесь с офисом.',
  ),
};

export const REFUSAL_WORDING: Translated<typeof en> = { en, ru };
