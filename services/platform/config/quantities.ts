import { z } from 'zod';

const MS_PER_UNIT = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const BYTES_PER_UNIT = {
  B: 1,
  kB: 1e3,
  MB: 1e6,
  GB: 1e9,
  TB: 1e12,
  KiB: 2 ** 10,
  MiB: 2 ** 20,
  GiB: 2 ** 30,
  TiB: 2 ** 40,
};

export type Quantity = z.ZodType<number, string>;

/** `1.825` is nearly two to some people, and nearly two thousand to others. */
export const MAYBE_THOUSANDS = /(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)/;

/** A space stands within a number only between its thousands, as in `2 000 MB`. */
const TERM = /\s*(\d{1,3}(?:\s\d{3})+|\d+(?:\.\d+)?)\s*([a-z]+)\s*/gy;

function measure(text: string, units: Record<string, number>): number {
  const terms = [...text.toLowerCase().matchAll(TERM)];
  const isAllRead = terms.length > 0 && terms.map(([term]) => term).join('').length === text.length;
  const repeatsUnit = new Set(terms.map(([, , unit]) => unit)).size < terms.length;
  if (!isAllRead || repeatsUnit) return NaN;
  const perUnit = new Map(Object.entries(units).map(([unit, per]) => [unit.toLowerCase(), per]));
  let total = 0;
  for (const [, amount, unit] of terms) {
    total += Number(amount!.replace(/\s/g, '')) * (perUnit.get(unit!) ?? NaN);
  }
  return Math.round(total);
}

/** Why a text could be read in two ways, and how to write it. */
function doubtAbout(text: string, units: Record<string, number>): string | undefined {
  const dotted = MAYBE_THOUSANDS.exec(text)?.[0];
  if (dotted) {
    const whole = dotted.replace('.', '');
    return `its dot may mark thousands or a fraction: write ${whole}, or use a smaller unit`;
  }
  if (/\d,\d/.test(text)) return 'write a fraction with a dot, and thousands with no comma';
  // Beside hours or seconds, as in `1H 30M`, it can only be minutes.
  if ('m' in units && /[\d\s]M\b/.test(text) && !/[hs]/i.test(text)) {
    return 'M may be months or minutes: write months in days, as 30d, and minutes with m';
  }
  return undefined;
}

function quantity(units: Record<string, number>, kind: string, min: string, max: string): Quantity {
  const expected = (found: unknown): string =>
    `expected ${kind} from ${min} to ${max}, with its unit; found ${JSON.stringify(found) ?? 'nothing'}`;
  return z.string({ error: ({ input }) => expected(input) }).transform((text, context) => {
    const [value, doubt] = [measure(text, units), doubtAbout(text, units)];
    if (!doubt && value >= measure(min, units) && value <= measure(max, units)) return value;
    const form = `write a number before each unit, and use ${Object.keys(units).join(', ')}`;
    const advice = doubt ?? (Number.isNaN(value) ? form : undefined);
    const message = advice ? `${expected(text)}; ${advice}` : expected(text);
    context.issues.push({ code: 'custom', input: text, message });
    return z.NEVER;
  });
}

/** `15s`, `5m`, `1h30m` or `7d`, read as milliseconds. */
export function duration(min = '1s', max = '365d'): Quantity {
  return quantity(MS_PER_UNIT, 'a duration', min, max);
}

/** `200kB` or `2GiB`, read as bytes. */
export function size(min = '1B', max = '1TiB'): Quantity {
  return quantity(BYTES_PER_UNIT, 'a size', min, max);
}

/** Digits only, as a flag or a setting gives them. */
export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  return z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max,
      `expected a whole number from ${min} to ${max}`,
    )
    .transform(Number);
}
