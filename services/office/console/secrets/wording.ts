import type { Translated } from '../../../platform/text/language.ts';

const en = {
  shownUntil: (time: string) => `This page opens only in your present session, until ${time}.`,
  done: 'Done',
  onward: 'Continue',
  goneTitle: 'No longer shown',
  over: 'A new key, invitation or sign-in link is shown for an hour, and only in the session that made it. It may still work: if it is lost, renew the invitation, or revoke the key and create another.',
};

export const SECRET_WORDING: Translated<typeof en> = {
  en,
  ru: {
    shownUntil: (time) => `Эта страница открывается только в текущем сеансе, до ${time}.`,
    done: 'Готово',
    onward: 'Продолжить',
    goneTitle: 'Больше не показывается',
    over: 'Новый ключ, приглашение или ссылка для входа показываются один час и только в том сеансе, где их создали. Они могут по-прежнему действовать: потерянное приглашение обновите, а ключ отзовите и создайте другой.',
  },
};
