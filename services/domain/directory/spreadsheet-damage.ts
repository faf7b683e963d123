// What a spreadsheet makes of a cell that was typed as something else.

/** `7,71E+09` has lost digits, and `1234.0` any leading zeros. */
export const MADE_A_NUMBER = /^\d+([.,]\d+)?e[+-]\d+$|^\d+[.,]\d+e\d+$|^\d+[.,]0+$/i;

/** In the letter case that spreadsheets write, so that `MAR-01` and `mar-01` stay codes. */
const MONTH = [
  'Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec',
  'янв|февр?|мар|апр|ма[йя]|июн|июл|авг|сент?|окт|нояб?|дек',
].join('|');
const YEAR = String.raw`(\d\d|(19|20)\d\d)`;
const DATES = [
  String.raw`\d\d?[-./ ](${MONTH})\.?([-./ ]${YEAR})?`,
  String.raw`(${MONTH})\.?[-./ ]${YEAR}`,
  String.raw`[0-3]?\d[-./][0-3]?\d[-./](19|20)\d\d`,
  String.raw`\d\d?/\d\d?/\d\d`,
  String.raw`(19|20)\d\d-[01]\d-[0-3]\d`,
];
/** `1-3` becomes `1-Mar`, `01.мар` or `01.03.2026`. */
export const MADE_A_DATE = new RegExp(String.raw`^(${DATES.join('|')})([ T][\d:]+)?$`);

const ERRORS = [
  String.raw`#(N/A|N/D|NV|Н/Д|GETTING_DATA)`,
  String.raw`#[\p{Lu}/0_]+[!?]`,
  // A column too narrow for its number.
  '#{2,}',
  String.raw`(Err|Ошибка):\d{3}`,
  '=.*',
];
/** `#N/A`, `#ССЫЛКА!`, LibreOffice's `Err:502`, or a formula that was never worked out. */
export const ERROR_CELL = new RegExp(`^(${ERRORS.join('|')})$`, 'su');

/** Undoes two ways in which people make a spreadsheet keep a leading 0 or +: ="007" and '007. */
export const asText = (cell: string): string => cell.replace(/^="(.*)"$/, '$1').replace(/^'/, '');

const TAX_WEIGHTS = [3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8];

/** A Russian ИНН: ten digits that end in one check digit, or twelve that end in two. */
export function isTaxNumber(code: string): boolean {
  if (!/^\d{10}(\d\d)?$/.test(code)) return false;
  const checks = (at: number): boolean => {
    const sum = TAX_WEIGHTS.slice(-at).reduce(
      (all, weight, i) => all + weight * Number(code[i]),
      0,
    );
    return (sum % 11) % 10 === Number(code[at]);
  };
  return code.length === 10 ? checks(9) : checks(10) && checks(11);
}
