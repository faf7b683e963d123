import type { Translated } from '../../platform/text/language.ts';

const en = {
  terms: (life: string) =>
    `This link signs you in to the console. It works once, for ${life}. Do not pass it on: whoever opens it acts in your name.`,
  open: 'Open the console',
  held: 'Talon was restored from a backup, and your staff access is on hold. Ask the administrator of the server to confirm it.',
};

export const SIGN_IN_WORDING: Translated<typeof en> = {
  en,
  ru: {
    terms: (life) =>
      `Ссылка для входа в консоль. Она сработает один раз, срок действия — ${life}. Не пересылайте её: тот, кто её откроет, будет действовать от вашего имени.`,
    open: 'Открыть консоль',
    held: 'Talon восстановлен из резервной копии, и ваш доступ сотрудника приостановлен. Попросите администратора сервера подтвердить его.',
  },
};
