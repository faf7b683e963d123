// What needs no country's metadata. The bot needs no more, and so does not load it.

/** Digits and a leading plus. Null if there is more than separators: an extension, or words. */
export function dialled(typed: string): string | null {
  // NFKC would turn a footnote's mark or a fraction into digits.
  if (/\p{No}/u.test(typed)) return null;
  const text = typed
    .normalize('NFKC')
    .replace(/[\p{Cf}\s]/gu, '')
    .replace(/^tel:(\/\/)?/i, '')
    .replace(/[\p{Pd}−().~/]/gu, '');
  return /^\+?\d+$/.test(text) ? text : null;
}

/** Mexico's mobile numbers once had a 1 after the country code, and an account may still show it. */
export const modern = (digits: string): string => digits.replace(/^521(?=\d{10}$)/, '52');

/**
 * Telegram always gives the country code, and only some of its apps the plus. The digits are taken
 * as they are: a guess at a trunk prefix could turn one person's number into another's.
 */
export function readSharedNumber(shared: string): string | null {
  const digits = dialled(shared)?.replace('+', '');
  return digits ? `+${modern(digits)}` : null;
}
