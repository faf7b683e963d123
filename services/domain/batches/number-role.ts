/**
 * What the digits in a name are, going by what stands around them. `other` is plainly a date, an
 * amount or a document's number. `doubtful` could be one of those, or a code.
 */
export type NumberRole = 'code' | 'doubtful' | 'other';

/** In lower case. */
export interface Surroundings {
  before: string;
  after: string;
  /** The present year: only those near it are taken for years. */
  year: number;
}

/** No invoice's number is this long, and every tax id is. */
const LONG_DIGITS = 7;
export const SHORT_DIGITS = 3;

const DAY = '(?:0?[1-9]|[12]\\d|3[01])';
const MM = '(?:0[1-9]|1[0-2])';
const YEAR = '(?:19|20)\\d\\d';
const MONTH =
  '(?:январ[ья]|феврал[ья]|марта?|апрел[ья]|ма[йя]|ию[нл][ья]|августа?|(?:сентя|октя|ноя|дека)бр[ья]|' +
  'янв|фев|мар|апр|авг|сент?|окт|ноя|дек|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|' +
  'june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)';
const PERIOD = '(?:кв|квартал|полугодие|мес|месяц|месяцев|quarter|q[1-4])';
const MONEY = '(?:₽|\\$|€|£|(?:руб\\p{L}*|р|коп|rub|usd|eur)(?!\\p{L}))';
/** Words that a number of their own often follows. */
const DOCUMENT =
  '(?:сч[её]т|сч|сф|фактура|акт|сверки|упд|накладная|договор|заказ|оплат[ау]|на|сумм[ау]|amount|total|sum|payment|invoice|inv|bill|act|contract|order)';

const whole = (...patterns: string[]): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])(?:${patterns.join('|')})(?!\\p{N})`, 'gu');

/** Spans whose numbers are all something else. */
const PLAINLY_OTHER = [
  whole(`${DAY}\\.${MM}\\.(?:${YEAR}|\\d\\d)`, `${DAY}-${DAY}-${YEAR}`, `${YEAR}\\.${MM}\\.${DAY}`),
  whole(`${YEAR}-${MM}-${DAY}`, `${YEAR}_${MM}_${DAY}`),
  whole(`${MONTH}[ ._-]*${YEAR}`, `${DAY} ${MONTH}(?: ${YEAR})?(?!\\p{L})`),
  whole(`\\d{1,2} ?${PERIOD}(?!\\p{L})`, `${PERIOD}[ ._-]*${YEAR}`),
  whole(`${YEAR} ?(?:г|года?)(?!\\p{L})`),
  whole(`(?:\\d{1,3}(?: \\d{3}){1,4}|\\d{1,6})(?:[.,]\\d\\d?)? ?${MONEY}`, '[$€£]\\d[\\d.,]*'),
  whole(`(?:№|#|no|nr|n|номер)[ ._]*\\d{1,6}(?:-\\d{1,3})?`),
  // Not at the start, where 1234.03 is as likely a code and a month.
  /(?<=[ _])(?:\d{1,3}(?: \d{3}){1,4}|\d{1,6})[.,]\d\d(?![\d.])/gu,
  // A copy's number.
  /\(\d{1,2}\)/gu,
];
/** Half a date: with a client 03, `03_2026` may be that client's year. */
const PERHAPS_OTHER = [
  whole(`${YEAR}[._ -]${MM}`, `${MM}[._ -]${YEAR}`, `${DAY}[_ ]${MM}[_ ](?:${YEAR}|\\d\\d)`),
  whole(`${YEAR}${MM}(?:[0-3]\\d)?`, `[0-3]\\d${MM}${YEAR}`, `${DAY}-${MM}-\\d\\d`),
  /(?<![\d._-])\d{1,3}(?: \d{3})+(?!\d)/gu,
];
const AFTER_DOCUMENT = new RegExp(`(?<!\\p{L})${DOCUMENT}([ ._-]+)$`, 'u');
const AFTER_DATE = new RegExp(`${YEAR}(?:-${MM}(?:-${DAY})?)?-$`);

function isWithin(spans: RegExp[], text: string, start: number, end: number): boolean {
  return spans.some((span) =>
    text.matchAll(span).some(({ index, 0: { length } }) => index <= start && end <= index + length),
  );
}

function couldBeOther(digits: string, { before, after, year }: Surroundings): boolean {
  if (/(№|#|(?<!\p{L})(no|nr|inv|номер))[ ._-]*$/u.test(before)) return true;
  // 1C puts a prefix before a document's number: № 00БП-000012.
  if (/[№#] ?[\p{L}\d]+-$/u.test(before)) return true;
  if (digits.length >= LONG_DIGITS) return false;
  if (digits.length === 4 && Number(digits) > year - 10 && Number(digits) <= year + 1) return true;
  // The tail or head of a longer number, as in 0000-001234 and 1234,5.
  if (/\d[.,-]$/.test(before) && !AFTER_DATE.test(before)) return true;
  if (/^[.,]\d/.test(after) || /^[ _](от|dated)[ _]/.test(after)) return true;
  // Lists, pages and months are numbered so.
  if (digits.length <= 2) return before !== '' || !/^[_-]/.test(after);
  const gap = AFTER_DOCUMENT.exec(before)?.[1];
  if (gap === undefined || digits.startsWith('0')) return false;
  return digits.length <= SHORT_DIGITS || gap.includes(' ');
}

/** For a code without letters, found as a whole token. */
export function numberRole(number: string, around: Surroundings): NumberRole {
  const text = around.before + number + around.after;
  const [start, end] = [around.before.length, around.before.length + number.length];
  if (isWithin(PLAINLY_OTHER, text, start, end)) return 'other';
  return isWithin(PERHAPS_OTHER, text, start, end) || couldBeOther(number, around)
    ? 'doubtful'
    : 'code';
}
