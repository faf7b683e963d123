import type { Translated } from '../../platform/text/language.ts';
import type { Reminding } from './remind-now.ts';

export const REMINDING_WORDING: Translated<Record<Reminding['outcome'], string>> = {
  en: {
    queued: 'The reminder is on its way.',
    'partly-queued':
      'The reminder is on its way, but nobody can be reached about some of the documents. Call the client.',
    retried:
      'The reminder goes to an address that refused its last mail. If it is refused again, the client stays on the call list.',
    repeated: 'A reminder was asked for in the last 10 minutes, so no second one was sent.',
    unreachable:
      'No reminder was sent: the client has no Telegram account or e-mail address that can be reached. Call the client.',
    'nothing-due': 'No reminder was sent: there is nothing to remind the client of.',
    'put-off': 'No reminder was sent: the client is put off. Undo that first.',
    paused: 'No reminder was sent: notices are paused after a restore.',
  },
  ru: {
    queued: 'Напоминание отправляется.',
    'partly-queued':
      'Напоминание отправляется, но о части документов напомнить некому. Позвоните клиенту.',
    retried:
      'Напоминание отправляется на адрес, который не принял прошлое письмо. Если он не примет и это, клиент останется в обзвоне.',
    repeated: 'За последние 10 минут напоминание уже запрашивали, поэтому второе не отправлено.',
    unreachable:
      'Напоминание не отправлено: у клиента нет доступного аккаунта Telegram или адреса почты. Позвоните клиенту.',
    'nothing-due': 'Напоминание не отправлено: напоминать не о чем.',
    'put-off': 'Напоминание не отправлено: клиенту дана отсрочка. Сначала отмените её.',
    paused: 'Напоминание не отправлено: после восстановления уведомления приостановлены.',
  },
};
