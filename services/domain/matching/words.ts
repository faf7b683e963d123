/** Text as the rules compare it: one letter case, one Unicode form, one kind of dash and space. */
export const plain = (text: string): string =>
  text
    .normalize('NFC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .replaceAll('ё', 'е')
    .trim();

export const wordsOf = (text: string): string[] =>
  plain(text).match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];

const anyOf = (...words: string[]): RegExp => new RegExp(`^(${words.join('|')})$`);

const [DAY, MONTH, YEAR] = ['(0[1-9]|[12]\\d|3[01])', '(0[1-9]|1[0-2])', '20[1-3]\\d'];
const PERIOD_WORD = anyOf(
  `[1-9]|${DAY}|${YEAR}(${MONTH}${DAY}?)?|${DAY}?${MONTH}${YEAR}|i{1,3}|iv|[qh]|г|года?|за|и|по`,
  'янв(ар[ья])?|фев(р|рал[ья])?|мар(та?)?|апр(ел[ья])?|ма[йя]|ию[нл][ья]?|авг(уста?)?',
  '(сент?|окт|нояб?|дек)|(сентя|октя|ноя|дека)бр[ья]|кв(артал)?|полугодие|месяц(ев|а)?|неделя',
  'jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?',
  '(nov|dec)(ember)?|quarter|year|month|week',
);
const PAPERS_WORD = anyOf(
  'акты?|сверки|счета?|фактуры|упд|накладные|договор[ыа]|выписки|отчет(ы|ность)|декларации|налоги',
  'зарплата|справки|письма|сканы|документы|исходящие|рассылка|клиент(ы|ам)|разное|прочее',
  '(act|invoice|statement|report|contract|receipt|letter|scan|doc|document|client|file)s',
  'tax(es)?|payroll|out(going|box)?|misc|other',
);

/** As `12`, `2026-12`, `15 декабря` or `Q4 2026`. A bare `15` is a day only inside another folder. */
export function isPeriod(name: string, { isNested = false } = {}): boolean {
  const words = wordsOf(name);
  if (!isNested && /^(1[3-9]|[23]\d)$/.test(name)) return false;
  return words.length > 0 && words.every((word) => PERIOD_WORD.test(word));
}

/** A name that tells when or what, and so not whose: `Декабрь`, `Акты 2026`. */
export const isGeneric = (name: string): boolean =>
  wordsOf(name).every((word) => PERIOD_WORD.test(word) || PAPERS_WORD.test(word));

/** As often the number of an invoice, a place in a list or a date. */
export const isShortNumber = (code: string): boolean => /^\d{1,3}$/.test(code) || isPeriod(code);

const LEGAL_FORM = anyOf(
  'ооо|ooo|[озпн]?ао|ип|тоо|ано|нко|снт|тсж|кфх|[мг]уп|фгуп|чп|фоп',
  'llc|llp|ltd|limited|inc|corp|co|plc|gmbh|jsc',
);
const SPELT_OUT: [RegExp, string][] = [
  [/общество с ограниченной ответственностью/, 'ооо'],
  [/((публичное|закрытое|открытое) )?акционерное общество/, 'ао'],
  [/индивидуальный предприниматель/, 'ип'],
];

/** A name's legal form, and its other words. Initials stay one word, so that they keep their order. */
export function readName(name: string): { form: string | undefined; words: string[] } {
  const text = SPELT_OUT.reduce((text, [long, short]) => text.replace(long, short), plain(name));
  const all = wordsOf(text.replace(/(?<!\p{L})(\p{L})[. ]+(\p{L})(?!\p{L})/gu, '$1$2'));
  const at = all.length > 1 ? all.findIndex((word) => LEGAL_FORM.test(word)) : -1;
  return { form: all[at], words: all.filter((_, place) => place !== at) };
}
