import type { Translated } from '../../platform/text/language.ts';
import { say } from '../wording.ts';

const en = {
  title: 'Your documents',
  intro: 'To see them, sign in the way that the office has set up for you.',
  telegram: say('With Telegram', 'The bot sends you a link that opens your documents here.'),
  openBot: 'Open the bot',
  signedOut: 'You have signed out.',

  link: say('Your documents', 'This link signs you in on this device. It works once.'),
  open: 'Open my documents',
  deadLink: 'That sign-in link has been used or has expired. Please get a new one.',
};

export const SIGN_IN_WORDING: Translated<typeof en> = {
  en,
  ru: {
    title: 'Ваши документы',
    intro: 'Чтобы их увидеть, войдите тем способом, который вам подключил офис.',
    telegram: say('Через Telegram', 'Бот пришлёт ссылку, которая откроет ваши документы здесь.'),
    openBot: 'Открыть бота',
    signedOut: 'Вы вышли.',

    link: say('Ваши документы', 'Это ссылка для входа на этом устройстве. Она сработает один раз.'),
    open: 'Открыть мои документы',
    deadLink: 'Эта ссылка для входа уже использована или устарела. Пожалуйста, получите новую.',
  },
};
