import { z } from 'zod';

const MS_PER_UNIT = { s: 1_000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const BYTES_PER_UNIT = {
  b: 1,
  kb: 1e3,
  mb: 1e6,
  gb: 1e9,
  tb: 1e12,
  kib: 2 ** 10,
  mib: 2 ** 20,
  gib: 2 ** 30,
  tib: 2 ** 40,
};

export type Quantity = z.ZodType<number, string>;

function measure(text: string, units: Record<string, number>): number {
  const terms = text.toLowerCase().replace(/\s+/g, '');
  if (!/^(\d+(\.\d+)?[a-z]+)+$/.test(terms)) return NaN;
  let total = 0;
  for (const [, amount, unit] of terms.matchAll(/([\d.]+)([a-z]+)/g)) {
    total += Number(amount) * (units[unit!] ?? NaN);
  }
  return Math.round(total);
}

function quantity(units: Record<string, number>, kind: string, min: string, max: string): Quantity {
  const expected = (found: unknown): string =>
    `expected ${kind} from ${min} to ${max}, with its unit; found ${JSON.stringify(found) ?? 'nothing'}`;
  return z.string({ error: ({ input }) => expected(input) }).transform((text, context) => {
    const value = measure(text, units);
    if (value >= measure(min, units) && value <= measure(max, units)) return value;
    context.issues.push({ code: 'custom', input: text, message: expected(text) });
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
