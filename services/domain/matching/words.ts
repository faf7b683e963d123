import { foldCase } from '../../platform/text/fold-case.ts';

/** Text as the rules compare it: one letter case, one Unicode form, one kind of dash and space. */
export const plain = (text: string): string =>
  foldCase(text)
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .trim();

export const wordsOf = (text: string): string[] => plain(text).match(/\p{L}+|\p{N}+|\+/gu) ?? [];

const anyOf = (...words: string[]): RegExp => new RegExp(`^(${words.join('|')})$`);

const [DAY, MONTH, YEAR] = ['(0[1-9]|[12]\\d|3[01])', '(0[1-9]|1[0-2])', '20[1-3]\\d'];
const PERIOD = anyOf(
  `[1-9]|${DAY}|${YEAR}(${MONTH}${DAY}?)?|${DAY}?${MONTH}${YEAR}|i{1,3}|iv|[qh]|г|года?|за|и|по`,
  'янв(ар[ья])?|фев(р|рал[ья])?|мар(та?)?|апр(ел[ья])?|ма[йя]|ию[нл][ья]?|авг(уста?)?',
  '(сент?|окт|нояб?|дек)|(сентя|октя|ноя|дека)бр[ья]|кв(артал)?|полугодие|месяц(ев|а)?|неделя',
  'jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?',
  '(nov|dec)(ember)?|quarter|year|month|week',
);
const PAPERS = anyOf(
  'акты?|сверки|счета?|фактуры|упд|накладные|договор[ыа]|выписки|отчет(ы|ность)|декларации|налоги',
  'зарплата|справки|письма|сканы|документы|исходящие|рассылка|клиент(ы|ам)|разное|прочее|tax(es)?',
  '(act|invoice|statement|report|contract|letter|scan|doc|document|client|file)s|payroll|outgoing',
);
export const LEGAL_FORM = anyOf(
  'ооо|ooo|[озпн]?ао|ип|тоо|ано|нко|снт|тсж|кфх|[мг]уп|фгуп|чп|фоп|ll[cp]|ltd|limited|inc|corp|plc|gmbh|jsc',
);

/** As `12`, `2026-12`, `15 декабря` or `Q4 2026`. */
export const isPeriod = (name: string): boolean => wordsOf(name).every((word) => PERIOD.test(word));

/** Tells when or what, and so not whose: `Декабрь`, `Акты 2026`. */
export const isGeneric = (name: string): boolean =>
  wordsOf(name).every((word) => PERIOD.test(word) || PAPERS.test(word));

/** As often the number of an invoice, a place in a list or a date. */
export const isShort = (code: string): boolean => /^\d{1,3}$/.test(code) || isPeriod(code);

/** The words that may tell one client from another. */
export const tellingWords = (name: string): string[] =>
  wordsOf(name).filter(
    (word) => /^\p{L}{3}/u.test(word) && !LEGAL_FORM.test(word) && !isGeneric(word),
  );
