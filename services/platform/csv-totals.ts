const LABEL = /^(итого?|всего|(grand )?total)( ?:.*)?$/i;
/** The one label that is also a likely code, company or file name. */
const LIKELY_NAME = /^total$/i;

/** A row's wanted cells. `words` is the one that has letters in a real row: a name, a file. */
export interface CodedRow {
  code: string;
  words: string;
}

interface Above {
  count: number;
  sum: number;
}

/** Whether a cell starts with the count of the rows above, or with the sum of their codes. */
function addsUp(cell: string, above: Above): boolean {
  const figure = /^\d+(\s\d{3})*(?!\S)/.exec(cell)?.[0].replace(/\s/g, '');
  return above.count > 0 && [above.count, above.sum].includes(Number(figure ?? -1));
}

/**
 * Tells rows of totals from real ones, given in order. A label alone proves nothing, since a client
 * or a file may be called Total: the rest of the row has to be empty, or figures.
 */
export function createTotalsJudge(): (
  firstCell: string,
  row: CodedRow,
) => 'real' | 'totals' | 'unsure' {
  const above: Above = { count: 0, sum: 0 };
  return (firstCell, { code, words }) => {
    if (LABEL.test(firstCell)) {
      if (code === '' || !/\p{L}/u.test(words)) return 'totals';
      if (addsUp(code === firstCell ? words : code, above) && [code, words].includes(firstCell)) {
        return LIKELY_NAME.test(firstCell) ? 'unsure' : 'totals';
      }
    }
    above.count += 1;
    above.sum += Number(code);
    return 'real';
  };
}
