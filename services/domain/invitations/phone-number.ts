// The full metadata knows each country's ranges. With lengths alone, `8 912 345-67-8`, which lacks
// a digit, would pass for +7 891 234-56-78.
import {
  getCountryCallingCode,
  isSupportedCountry,
  parsePhoneNumberFromString as parse,
} from 'libphonenumber-js/max';
import { dialled, modern } from './phone-digits.ts';

/** Telegram's own numbers, which belong to no country. */
const ANONYMOUS = /^888(0\d{7}|8\d{3})$/;
/** Any fewer may be a national number that only looks as if it began with a country code. */
const MIN_DIGITS_WITHOUT_PLUS = 11;
/** Under +1 and +7 every number has this length, so a slip shows without the ranges. */
const ELEVEN_DIGIT_ZONES = /^[17]\d{10}$/;

/** After a plus, the right length is enough: a range may be newer than the metadata. */
function international(digits: string, check: 'isPossible' | 'isValid'): string | null {
  if (ANONYMOUS.test(digits)) return `+${digits}`;
  const number = parse(`+${modern(digits)}`);
  return number?.[check]() ? number.number : null;
}

/** A number as staff type it, in E.164. Null if it is not one whole number. */
export function readPhoneNumber(typed: string, country: string): string | null {
  const text = dialled(typed);
  if (text === null) return null;
  if (text.startsWith('+')) return international(text.slice(1), 'isPossible');
  const home = isSupportedCountry(country) ? country : undefined;
  const check = ELEVEN_DIGIT_ZONES.test(text) ? 'isPossible' : 'isValid';
  const plusLeftOut = text.length >= MIN_DIGITS_WITHOUT_PLUS ? international(text, check) : null;
  // German numbers vary in length, so 49 151… would also pass for one in the area 0491.
  if (home && plusLeftOut?.startsWith(`+${getCountryCallingCode(home)}`)) return plusLeftOut;
  const atHome = home && parse(text, home);
  if (atHome?.isValid()) return atHome.number;
  return text.startsWith('00') ? international(text.slice(2), 'isPossible') : plusLeftOut;
}
