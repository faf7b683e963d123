import { WEEKDAYS, type RemindersPolicy } from './policy.ts';

const DAY_MS = 86_400_000;
/** No document is chased for longer, so a calendar of nothing but holidays ends the search too. */
const MAX_DAYS_AWAY = 400;

/** The office's working time. Dates are `2027-01-31`, by the office's wall clock. */
export interface Calendar {
  timeZone: string;
  dateOf(instant: Date): string;
  isOpen(instant: Date): boolean;
  /** The date so many working days after another, or with a negative count, before it. */
  addWorkingDays(date: string, count: number): string;
}

export function createCalendar(policy: RemindersPolicy, timeZone: string): Calendar {
  const { workingDays, workingHours, holidays, extraWorkingDates } = policy;
  // Swedish writes dates and times as ISO 8601 does.
  const dates = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short' });
  const clock = new Intl.DateTimeFormat('sv', { timeZone, timeStyle: 'short' });

  const isWorked = (date: string): boolean =>
    extraWorkingDates.includes(date) ||
    (workingDays.includes(WEEKDAYS[new Date(date).getUTCDay()]!) &&
      !holidays.some((holiday) => date.endsWith(holiday)));

  return {
    timeZone,
    dateOf: (instant) => dates.format(instant),
    isOpen(instant) {
      const time = clock.format(instant);
      return (
        isWorked(dates.format(instant)) && time >= workingHours.from && time < workingHours.until
      );
    },
    addWorkingDays(date, count) {
      let day = date;
      for (let away = 1, left = Math.abs(count); left > 0 && away <= MAX_DAYS_AWAY; away++) {
        day = new Date(Date.parse(date) + Math.sign(count) * away * DAY_MS)
          .toISOString()
          .slice(0, 10);
        if (isWorked(day)) left -= 1;
      }
      return day;
    },
  };
}
