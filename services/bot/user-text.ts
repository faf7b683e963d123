import { oneLine } from '../platform/text/one-line.ts';

const graphemes = new Intl.Segmenter();

/** One line that Postgres accepts: it refuses NUL and halves of surrogate pairs. */
export const storable = (text: string): string => oneLine(text.toWellFormed());

/** A client's name beside a document's, for an account that serves several. */
export const clientLabel = (name: string): string => shorten(name, 80);

/** For prose, which is read from its start. Counts UTF-16 units. */
export function shortenEnd(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return `${text.slice(0, graphemes.segment(text).containing(maxLength - 1)!.index)}…`;
}

/** Cuts the middle out: names of documents tend to differ at their ends. Counts UTF-16 units. */
export function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const half = Math.floor((maxLength - 1) / 2);
  const segments = graphemes.segment(text);
  const lastCut = segments.containing(text.length - half - 1)!;
  const head = text.slice(0, segments.containing(half)!.index);
  return `${head}…${text.slice(lastCut.index + lastCut.segment.length)}`;
}
