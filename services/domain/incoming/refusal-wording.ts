import type { Formats } from '../../platform/text/formats.ts';
import type { Translated } from '../../platform/text/language.ts';
import type { UploadRefusal } from '../documents/upload-limits.ts';
import type { IncomingPolicy } from './policy.ts';
import type { QuotaRefusal } from './quota.ts';

export type IncomingRefusal = QuotaRefusal | UploadRefusal | 'unbound';

/** Why a client's file was not stored, and what to do. The bot and the web inbox say the same. */
export const INCOMING_REFUSAL_WORDING: Translated<
  Record<IncomingRefusal, (policy: IncomingPolicy, formats: Formats) => string>
> = {
  en: {
    'not-accepted': () => 'The office does not accept files here.',
    'too-large': ({ maxSize }, formats) => `The file is larger than ${formats.size(maxSize)}.`,
    'day-limit': ({ perDay }, formats) =>
      `The limit for one day is ${perDay.files} files or ${formats.size(perDay.size)}. Please send it tomorrow.`,
    'client-limit': () => 'The office has no room left for your files. Please tell the office.',
    'no-room': () => 'The office’s server has no room just now. Please tell the office.',
    empty: () => 'The file is empty.',
    'cut-short': () => 'The file did not arrive whole. Please send it again.',
    unbound: () => 'You no longer have access to this client.',
  },
  ru: {
    'not-accepted': () => 'Офис не принимает здесь файлы.',
    'too-large': ({ maxSize }, formats) => `Файл больше ${formats.size(maxSize)}.`,
    'day-limit': ({ perDay }, formats) =>
      `За сутки можно отправить файлов: ${perDay.files}, общим объёмом до ${formats.size(perDay.size)}. Отправьте этот файл завтра.`,
    'client-limit': () => 'У офиса закончилось место для ваших файлов. Сообщите об этом в офис.',
    'no-room': () => 'На сервере офиса сейчас нет места. Сообщите об этом в офис.',
    empty: () => 'Файл пуст.',
    'cut-short': () => 'Файл дошёл не целиком. Отправьте его ещё раз.',
    unbound: () => 'У вас больше нет доступа к этому клиенту.',
  },
};
