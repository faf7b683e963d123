import type { Translated } from '../../platform/text/language.ts';
import type { ScanState } from './incoming-records.ts';

export const SCAN_WORDING: Translated<Record<ScanState, string>> = {
  en: {
    'not-scanned': 'Not scanned',
    waiting: 'Waits for the scanner',
    clean: 'Scanned',
    found: 'The scanner found a threat',
    failed: 'Could not be scanned',
    released: 'Released by an admin',
  },
  ru: {
    'not-scanned': 'Не проверен антивирусом',
    waiting: 'Ждёт проверки антивирусом',
    clean: 'Проверен антивирусом',
    found: 'Антивирус нашёл угрозу',
    failed: 'Проверить не удалось',
    released: 'Разрешён администратором',
  },
};
