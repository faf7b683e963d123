import { createFormats, type Formats } from '../text/formats.ts';

// Made on first use: loading a locale takes longer than the rest of a command's start.
let clock: Intl.DateTimeFormat | undefined;
let formats: Formats | undefined;

/** `2027-01-02 14:05:09 GMT+10`, in this computer's zone. Swedish is the locale that writes so. */
export function readableTime(instant: string | Date): string {
  clock ??= new Intl.DateTimeFormat('sv', {
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
    second: '2-digit',
    timeZoneName: 'shortOffset',
  });
  return clock.format(new Date(instant));
}

export function readableSize(bytes: number): string {
  return (formats ??= createFormats('en', 'UTC')).size(bytes);
}

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;
