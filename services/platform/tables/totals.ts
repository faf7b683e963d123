const LABEL = /^(итого?|всего|(grand )?total)( ?:.*)?$/i;
/** The one label that is also a likely code, company or file name. */
const LIKELY_NAME = /^total/i;

/** A row's wanted cells. `words` is the one that has letters in a real row: a name, a file. */
export interface CodedRow {
  code: string;
  words: string;
}

/**
 * Tells a row of totals from a real one. A label alone proves nothing, since a client or a file may
 * be called Total: the rest of the row has to be empty, or a figure.
 */
export function judgeTotals(
  firstCell: string,
  { code, words }: CodedRow,
): 'real' | 'totals' | 'unsure' {
  if (!LABEL.test(firstCell)) return 'real';
  if (code === '' || !/\p{L}/u.test(words)) return 'totals';
  const beside = code === firstCell ? words : code;
  if (![code, words].includes(firstCell) || !/^\d/.test(beside)) return 'real';
  return LIKELY_NAME.test(firstCell) ? 'unsure' : 'totals';
}
