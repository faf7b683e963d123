import type { Translated } from '../../platform/text/language.ts';
import type { CallReason } from './call-list.ts';

export const CALL_REASON_WORDING: Translated<Record<CallReason, string>> = {
  en: {
    'no-account': 'No account: needs an invitation',
    'invitation-refused': 'The invitation’s address refuses mail: check it',
    blocked: 'Has blocked the bot, or the account or address is gone',
    exhausted: 'The download kept breaking, and the link is out of retries',
    'ran-out': 'Has not downloaded or answered, and no reminders are left',
  },
  ru: {
    'no-account': 'Нет аккаунта: нужно приглашение',
    'invitation-refused': 'Адрес в приглашении не принимает почту: проверьте его',
    blocked: 'Бот заблокирован, аккаунт удалён или адрес не принимает почту',
    exhausted: 'Скачивание обрывалось, попытки по ссылке исчерпаны',
    'ran-out': 'Не скачивает или не отвечает, напоминаний больше не будет',
  },
};
