import { format, getFormatInfo, isValidFormat } from 'numfmt';
import { budgetOf, copyOf, type Archive } from './archive.ts';

/** A number as the cell of that style shows it. */
export type ShowNumber = (value: number, style: number) => string;

/** Excel keeps 15 digits, and puts zeros for the rest. */
const LOSES_DIGITS = 1e15;
const MAX_STYLES = 100_000;
const MAX_FORMATS = 2_000;
const MAX_FORMAT_CHARACTERS = 255;
const DATE = 'yyyy-mm-dd';
/** The built-in formats of dates and times, which a workbook uses by number alone. */
const DATE_IDS = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
] as const;

const plain = (value: number): string => String(Number(value.toPrecision(15)));

/**
 * Only a format that pads or adorns a whole number, such as `0000`, is part of a code or a phone.
 * Separators of thousands, decimals and exponents are a matter of looks.
 */
function showerOf(pattern: string): (value: number) => string {
  if (pattern.length > MAX_FORMAT_CHARACTERS || !isValidFormat(pattern)) return plain;
  const { type, maxDecimals } = getFormatInfo(pattern);
  if (/date|time/.test(type)) return (value) => format(DATE, value);
  if (type !== 'number' || maxDecimals > 0) return plain;
  return (value) => (Number.isInteger(value) ? format(pattern, value) : plain(value));
}

export async function readNumberFormats(archive: Archive, path?: string): Promise<ShowNumber> {
  const showers = new Map<number, (value: number) => string>();
  const formatIds: number[] = [];
  const [spendStyle, spendFormat] = [budgetOf(MAX_STYLES), budgetOf(MAX_FORMATS)];
  const patterns = new Map<number, string>();
  let section = '';
  if (path) {
    await archive.readXml(path, {
      open(name, { numFmtId = '0', formatCode = '' }) {
        if (name === 'numFmts' || name === 'cellXfs') section = name;
        else if (name === 'numFmt' && section === 'numFmts') {
          spendFormat(1);
          patterns.set(Number(numFmtId), copyOf(formatCode.slice(0, MAX_FORMAT_CHARACTERS + 1)));
        } else if (name === 'xf' && section === 'cellXfs') {
          spendStyle(1);
          formatIds.push(Number(numFmtId));
        }
      },
      close(name) {
        if (name === section) section = '';
      },
    });
  }
  return (value, style) => {
    if (Math.abs(value) >= LOSES_DIGITS) return value.toExponential(5);
    const id = formatIds[style] ?? 0;
    const isDate = DATE_IDS.some(([first, last]) => id >= first && id <= last);
    if (!showers.has(id))
      showers.set(id, showerOf(patterns.get(id) ?? (isDate ? DATE : 'General')));
    return showers.get(id)!(value);
  };
}
