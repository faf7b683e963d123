/** Control characters, line breaks, and the marks that make `fdp.exe` read as `exe.pdf`. */
export const HIDDEN_CHARACTERS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Spells each of them as JSON would, `\u001b`, so that text cannot steer what shows it. */
export function revealHidden(text: string): string {
  return text.replace(
    HIDDEN_CHARACTERS,
    (hidden) => `\\u${hidden.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
