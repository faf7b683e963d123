import { budgetOf, copyOf, type Archive, type XmlReader } from './archive.ts';

const MAX_SHARED_CHARACTERS = 6 * 2 ** 20;
/** What a string takes in memory beside its characters, counted as characters. */
const STRING_OVERHEAD = 16;
const MAX_CELL_CHARACTERS = 64 * 1024;

/** The format writes a character that XML cannot hold as `_x000D_`. */
export const unescaped = (text: string): string =>
  copyOf(
    text.replace(/_x([\da-f]{4})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
  );

/** Joins the runs of a formatted text, without the phonetic hints that may follow them. */
export function textRuns(): Required<XmlReader> & { take: () => string } {
  let [runs, isHint] = ['', false];
  return {
    open(name) {
      if (name === 'rPh') isHint = true;
    },
    close(name, text) {
      if (name === 'rPh') isHint = false;
      else if (name === 't' && !isHint && runs.length < MAX_CELL_CHARACTERS) runs += copyOf(text);
    },
    take() {
      const text = unescaped(runs);
      runs = '';
      return text;
    },
  };
}

/** The texts of all sheets, to which cells refer by index. */
export async function readSharedStrings(archive: Archive, path?: string): Promise<string[]> {
  const strings: string[] = [];
  if (!path) return strings;
  const spend = budgetOf(MAX_SHARED_CHARACTERS);
  const runs = textRuns();
  await archive.readXml(path, {
    open: runs.open,
    close(name, text) {
      if (name !== 'si') return runs.close(name, text);
      strings.push(runs.take());
      spend(strings.at(-1)!.length + STRING_OVERHEAD);
    },
  });
  return strings;
}
