import type { Device } from '../platform/http/device.ts';
import type { Translated } from '../platform/text/language.ts';

/** What the download page says of where the file goes: before the tap, and after it. */
export interface Advice {
  before: string;
  started: string;
  after: string;
}

/**
 * Telegram for iOS has no list of downloads and cannot resume. It ends in a Files sheet, and closing
 * that loses the file. Telegram for Android may ask first, and leaves resuming to the system.
 */
export const ADVICE: Translated<Record<Device, Advice>> = {
  en: {
    ios: {
      before:
        'After the tap, confirm the download, then choose “Save to Files” and a folder. If you ' +
        'close that window or the download breaks, tap the button again.',
      started: 'Now save the file',
      after:
        'Confirm the download. If asked, choose “Save to Files” and a folder. If you close that ' +
        'window or the download breaks, tap “Try again”.',
    },
    android: {
      before:
        'After the tap, this page stays and the file goes to your downloads. If you cancel or the ' +
        'download fails, tap the button again.',
      started: 'Your file is on its way',
      after:
        'Confirm the download if asked, then open the file from the notification or your downloads. ' +
        'If you cancel or it fails, tap “Try again”.',
    },
    other: {
      before:
        'After the tap, this page stays and the file goes to your downloads. If the download ' +
        'breaks, tap the button again.',
      started: 'The download has begun',
      after:
        "Look for the file in your browser's downloads. If it breaks, resume it there or tap " +
        '“Try again”.',
    },
  },
  ru: {
    ios: {
      before:
        'После нажатия подтвердите загрузку, затем выберите «Сохранить в Файлы» и папку. Если вы ' +
        'закроете это окно или загрузка оборвётся, нажмите кнопку ещё раз.',
      started: 'Теперь сохраните файл',
      after:
        'Подтвердите загрузку. Если появится выбор, нажмите «Сохранить в Файлы» и укажите папку. ' +
        'Если окно закрылось или загрузка оборвалась, нажмите «Повторить».',
    },
    android: {
      before:
        'После нажатия страница останется открытой, а файл появится в загрузках. Если вы отмените ' +
        'загрузку или она не удастся, нажмите кнопку ещё раз.',
      started: 'Файл уже в пути',
      after:
        'Если появится вопрос, подтвердите загрузку. Файл можно открыть из уведомления или найти в ' +
        'загрузках. Если загрузка отменена или не удалась, нажмите «Повторить».',
    },
    other: {
      before:
        'После нажатия страница останется открытой, а файл появится в загрузках. Если загрузка ' +
        'оборвётся, нажмите кнопку ещё раз.',
      started: 'Загрузка началась',
      after:
        'Ищите файл в загрузках браузера. Если загрузка оборвётся, возобновите её там же или ' +
        'нажмите «Повторить».',
    },
  },
};
