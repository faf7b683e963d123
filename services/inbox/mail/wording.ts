import type { Translated } from '../../platform/text/language.ts';
import { say } from '../wording.ts';

const en = {
  way: say(
    'With e-mail',
    'If you have accepted an invitation by e-mail, we mail you a sign-in link.',
  ),
  address: 'E-mail address',
  ask: 'Mail me a link',
  notAddress: 'That is not an e-mail address such as name@example.com. Please check it.',
  asked: say(
    'Check your mail',
    'If that address has accepted an invitation, a sign-in link is on its way to it. We send at most three in 15 minutes, so use one that has already come. If none comes in a few minutes, look in the spam folder, or ask the office.',
  ),
  notice: say(
    'Confirm that it is you',
    'This browser is not signed in. We will mail a sign-in link to the address that got the notice.',
  ),

  invitation: 'Invitation',
  offer: (client: string, address: string) =>
    `Confirm that you want the documents of “${client}”. Notices of them will come to ${address}.`,
  accept: 'Confirm and open the documents',
  deadInvitation:
    'That invitation has been used or has ended. If you accepted it, sign in with your e-mail address. Otherwise ask the office for a new one.',
};

export const MAIL_WORDING: Translated<typeof en> = {
  en,
  ru: {
    way: say(
      'По электронной почте',
      'Если вы приняли приглашение по почте, мы пришлём ссылку для входа.',
    ),
    address: 'Адрес электронной почты',
    ask: 'Прислать ссылку',
    notAddress: 'Это не похоже на адрес вида name@example.com. Пожалуйста, проверьте его.',
    asked: say(
      'Проверьте почту',
      'Если этот адрес подключён, на него отправлена ссылка для входа. За 15 минут мы отправляем не больше трёх, поэтому воспользуйтесь уже пришедшей. Если письма нет несколько минут, загляните в папку «Спам» или обратитесь в офис.',
    ),
    notice: say(
      'Подтвердите, что это вы',
      'В этом браузере вход не выполнен. Мы пришлём ссылку для входа на адрес, получивший уведомление.',
    ),

    invitation: 'Приглашение',
    offer: (client, address) =>
      `Подтвердите, что хотите получать документы: ${client}. Уведомления о них будут приходить на ${address}.`,
    accept: 'Подтвердить и открыть документы',
    deadInvitation:
      'Это приглашение уже использовано или больше не действует. Если вы его приняли, войдите по адресу почты. Если нет — попросите у офиса новое.',
  },
};
