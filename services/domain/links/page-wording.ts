import { BUNDLE_FACTS } from './bundles/wording.ts';
import type { Translated } from '../../platform/text/language.ts';
import { REFUSAL_WORDING, say } from './refusal-wording.ts';

const en = {
  contact: (contact: string) => `Questions: ${contact}`,
  newLink: 'New link',
  openBot: 'Open the bot',
  withoutTelegram: 'Without Telegram: open the web inbox',

  offerTitle: 'A document for you',
  validUntil: (time: string) => `The link opens once and works until ${time}.`,
  download: 'Download',
  downloadAgain: 'Try again',
  ifThatFails: 'If that fails too, ask the bot:',

  home: say(
    'Documents by one-time link',
    'Your documents are waiting in our Telegram bot and in the web inbox.',
  ),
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
  inArchive: 'In this ZIP archive',
  andMore: (count: number) => `…and ${count} more`,
  bundle: BUNDLE_FACTS.en,
  ...REFUSAL_WORDING.en,
};

const ru: typeof en = {
  contact: (contact) => `По вопросам: ${contact}`,
  newLink: 'Новая ссылка',
  openBot: 'Открыть бота',
  withoutTelegram: 'Без Telegram: открыть веб-кабинет',

  offerTitle: 'Документ для вас',
  validUntil: (time) => `Ссылка одноразовая и действует до ${time}.`,
  download: 'Скачать',
  downloadAgain: 'Повторить',
  ifThatFails: 'Не помогло — обратитесь к боту:',

  home: say(
    'Документы по одноразовой ссылке',
    'Ваши документы ждут вас в нашем Telegram-боте и в веб-кабинете.',
  ),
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
  inArchive: 'В этом ZIP-архиве',
  andMore: (count) => `…и ещё ${count}`,
  bundle: BUNDLE_FACTS.ru,
  ...REFUSAL_WORDING.ru,
};

export type Wording = typeof en;
export const WORDING: Translated<Wording> = { en, ru };
