import { LANGUAGE, type Language, type Translated } from './language.ts';

/** Times, sizes and durations as people read them, the same in the bot and on the pages. */
export interface Formats {
  /** `2 Jan 2027, 14:05 GMT+10`: in the office's zone, and naming it. */
  time(instant: Date | number): string;
  /** The same, to the second. */
  exactTime: (instant: Date | number) => string;
  date(instant: Date | number): string;
  /** The same, for a date that is no instant, such as `2027-01-31`. */
  calendarDate(date: string): string;
  size(bytes: number): string;
  /** `24 hours`, or `1 hour 30 minutes`. */
  duration(ms: number): string;
  /** Picks the form that goes with a count: Russian has `one`, `few` and `many`. */
  plural(
    count: number,
    forms: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string },
  ): string;
}

const SIZE_UNITS: Translated<string[]> = {
  en: ['B', 'kB', 'MB', 'GB', 'TB'],
  ru: ['Б', 'кБ', 'МБ', 'ГБ', 'ТБ'],
};
const DAY_SECONDS = 86_400;

export function createFormats(language: Language, timeZone: string): Formats {
  const { locale } = LANGUAGE[language];
  const day = { day: 'numeric', month: 'short', year: 'numeric', timeZone } as const;
  const date = new Intl.DateTimeFormat(locale, day);
  const dateInUtc = new Intl.DateTimeFormat(locale, { ...day, timeZone: 'UTC' });
  const clock = { hour: '2-digit', minute: '2-digit', timeZoneName: 'shortOffset' } as const;
  const time = new Intl.DateTimeFormat(locale, { ...day, ...clock });
  const exactTime = new Intl.DateTimeFormat(locale, { ...day, ...clock, second: '2-digit' });
  const amount = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 });
  const span = new Intl.DurationFormat(locale, { style: 'long' });
  const plurals = new Intl.PluralRules(locale);
  return {
    time: (instant) => time.format(instant),
    exactTime: (instant) => exactTime.format(instant),
    date: (instant) => date.format(instant),
    calendarDate: (text) => dateInUtc.format(new Date(text)),
    size(bytes) {
      const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes * 1.00005)) / 3));
      return `${amount.format(bytes / 1000 ** power)} ${SIZE_UNITS[language][power]}`;
    },
    duration(ms) {
      const total = Math.round(ms / 1000);
      const days = total >= 2 * DAY_SECONDS ? Math.floor(total / DAY_SECONDS) : 0;
      return span.format({
        days,
        hours: Math.floor(total / 3600) - days * 24,
        minutes: Math.floor(total / 60) % 60,
        seconds: total % 60,
      });
    },
    plural: (count, forms) => forms[plurals.select(count)] ?? forms.other,
  };
}
