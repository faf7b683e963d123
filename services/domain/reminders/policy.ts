import { z } from 'zod';
import { duration } from '../../platform/config/quantities.ts';

/** As `Date` numbers them. */
export const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;

const EXPECTED_TIME = 'expected a time such as 09:00, up to 24:00';
const clockTime = z
  .string(EXPECTED_TIME)
  .regex(/^(([01]?\d|2[0-3]):[0-5]\d|24:00)$/, EXPECTED_TIME)
  .transform((text) => text.padStart(5, '0'));

const date = z.iso.date('expected a date such as 2027-05-10');
const EXPECTED_HOLIDAY = 'expected a date such as 2027-05-10, or 05-10 for every year';
const holiday = z
  .string(EXPECTED_HOLIDAY)
  .refine(
    (text) => [text, `2000-${text}`].some((t) => date.safeParse(t).success),
    EXPECTED_HOLIDAY,
  );

/** `policies/reminders.yaml` */
export const remindersPolicy = z.strictObject({
  version: z.literal(1),
  count: z.int().min(0).max(10),
  waitWorkingDays: z.int().min(1).max(60),
  workingDays: z.array(z.string().toLowerCase().pipe(z.enum(WEEKDAYS))).min(1),
  workingHours: z
    .strictObject({ from: clockTime, until: clockTime })
    .refine(({ from, until }) => from < until, 'expected `from` to be earlier than `until`'),
  holidays: z.array(holiday).max(2_000),
  extraWorkingDates: z.array(date).max(2_000),
  stuckAfter: duration('0s', '7d'),
  giveUpAfter: duration('1d', '365d'),
});
export type RemindersPolicy = z.output<typeof remindersPolicy>;
