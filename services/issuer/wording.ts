import type { Translated } from '../platform/text/language.ts';

export interface Message {
  heading: string;
  text: string;
}

const say = (heading: string, text: string): Message => ({ heading, text });

const en = {
  contact: (contact: string) => `Questions: ${contact}`,
  newLink: 'New link',
  openBot: 'Open the bot',

  offerTitle: 'A document for you',
  validUntil: (time: string) => `The link opens once and works until ${time}.`,
  download: 'Download',
  downloadAgain: 'Try again',

  home: say('Documents by one-time link', 'Your documents are waiting in our Telegram bot.'),
  unknown: say(
    'This link is incomplete or unknown',
    'Part of it may have been lost in copying. Open it with the button in the bot, or ask the bot ' +
      'for a new one.',
  ),
  unavailable: say(
    'Temporarily unavailable',
    'The trouble is on our side, and it does not use up your link. Please try again in a minute.',
  ),
  tooMany: say(
    'Too many requests',
    'Your link is not used up. Please wait a few seconds and try again.',
  ),
  busy: say(
    'This link is busy',
    'The document is being downloaded right now, perhaps in another tab. If that download breaks, ' +
      'the link will work again. If it is not you, get a new link: that stops the download.',
  ),
  spent: (time: string) =>
    say(
      'This link has been used',
      `It opens once, and was used on ${time}. If you do not have the file, get a new link. If it ` +
        'was not you who used it, please tell the office.',
    ),
  exhausted: say(
    'This link has no retries left',
    'The download broke too many times. Get a new link, on a steadier connection if you can.',
  ),
  expired: (time: string) =>
    say('This link has expired', `It worked until ${time}. A new one takes a single tap.`),
  reissued: say(
    'This link was revoked',
    'A newer link has replaced it. Use the latest message from the bot, or get another link.',
  ),
  deleted: say(
    'This file is no longer kept',
    'The time for which the office keeps files has run out, and this one was deleted. Please ' +
      'contact the office if you still need it.',
  ),
  withdrawn: say(
    'This link was revoked',
    'The office has withdrawn the document or your access to it. Please contact the office if you ' +
      'still need it.',
  ),
  restored: say(
    'This link was revoked',
    'The service was restored from a backup, and all earlier links were ended as a precaution. ' +
      'Please get a new one.',
  ),
  notHolder: say(
    'This download was started elsewhere',
    'It goes on only in the browser or on the network where it began. Open the link from the bot ' +
      'again, or get a new one.',
  ),
  superseded: say(
    'A later download replaced this one',
    'Open the link from the bot again, or get a new one.',
  ),
  budget: say(
    'This download was restarted too often',
    'Open the link from the bot again, or get a new one.',
  ),
};

const ru: typeof en = {
  contact: (contact) => `По вопросам: ${contact}`,
  newLink: 'Новая ссылка',
  openBot: 'Открыть бота',

  offerTitle: 'Документ для вас',
  validUntil: (time) => `Ссылка одноразовая и действует до ${time}.`,
  download: 'Скачать',
  downloadAgain: 'Повторить',

  home: say('Документы по одноразовой ссылке', 'Ваши документы ждут вас в нашем Telegram-боте.'),
  unknown: say(
    'Ссылка неполная или неизвестная',
    'Возможно, при копировании потерялась её часть. Откройте её кнопкой в боте или попросите у ' +
      'бота новую.',
  ),
  unavailable: say(
    'Временно недоступно',
    'Сбой на нашей стороне, ссылка из-за него не пропадёт. Попробуйте ещё раз через минуту.',
  ),
  tooMany: say(
    'Слишком много запросов',
    'Ссылка не пропала. Подождите несколько секунд и попробуйте ещё раз.',
  ),
  busy: say(
    'Ссылка занята',
    'Документ скачивается прямо сейчас — возможно, в другой вкладке. Если загрузка оборвётся, ' +
      'ссылка снова заработает. Если скачиваете не вы, получите новую ссылку: это остановит загрузку.',
  ),
  spent: (time) =>
    say(
      'Ссылка уже использована',
      `Она одноразовая, и ею воспользовались ${time}. Если файла у вас нет, получите новую ссылку. ` +
        'Если это были не вы, сообщите в офис.',
    ),
  exhausted: say(
    'Попытки по этой ссылке исчерпаны',
    'Загрузка обрывалась слишком много раз. Получите новую ссылку — лучше там, где связь надёжнее.',
  ),
  expired: (time) =>
    say(
      'Срок действия ссылки истёк',
      `Она действовала до ${time}. Новую можно получить одним нажатием.`,
    ),
  reissued: say(
    'Ссылка отозвана',
    'Её заменила более новая. Откройте последнее сообщение бота или получите ещё одну ссылку.',
  ),
  deleted: say(
    'Файл больше не хранится',
    'Срок хранения истёк, и файл удалён. Если документ всё ещё нужен, свяжитесь с офисом.',
  ),
  withdrawn: say(
    'Ссылка отозвана',
    'Офис отозвал документ или ваш доступ к нему. Если документ всё ещё нужен, свяжитесь с офисом.',
  ),
  restored: say(
    'Ссылка отозвана',
    'Сервис восстановлен из резервной копии, и все прежние ссылки отозваны в целях безопасности. ' +
      'Пожалуйста, получите новую.',
  ),
  notHolder: say(
    'Эта загрузка начата в другом месте',
    'Продолжить её можно только в том браузере или в той сети, где она началась. Откройте ссылку ' +
      'из бота ещё раз или получите новую.',
  ),
  superseded: say(
    'Эту загрузку заменила более поздняя',
    'Откройте ссылку из бота ещё раз или получите новую.',
  ),
  budget: say(
    'Загрузку начинали заново слишком часто',
    'Откройте ссылку из бота ещё раз или получите новую.',
  ),
};

export type Wording = typeof en;
export const WORDING: Translated<Wording> = { en, ru };
