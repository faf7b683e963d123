import { wordsOf } from './spelling.ts';

/** A stretch of a name between brackets, quotes, bars or dashes. */
export interface Segment {
  words: string[];
  bracketed: boolean;
}

/** A hyphen inside a word parts nothing. */
export const DASH = /\s[-‐‑]+\s*|[-‐‑]+\s|\s*(?:--+|[‒–—―−])\s*/;
const BRACKETS = /[([{【（]([^()[\]{}【】（）]*)[)\]}】）]?/;
const SEPARATOR = new RegExp(`${DASH.source}|[|｜•·«»“”„"「」]|\\s[~/]\\s|//|:\\s`);
const HASHTAGS = /(?:\s#\p{L}\S*)+$/u;

export function segmentsOf(name: string): Segment[] {
  // After "with", a note's words count only if they name a version.
  return name
    .replace(HASHTAGS, (tags) => ` (with ${tags})`)
    .split(BRACKETS)
    .flatMap((piece, index) =>
      index % 2 === 1
        ? { words: wordsOf(piece), bracketed: true }
        : piece.split(SEPARATOR).map((text) => ({ words: wordsOf(text), bracketed: false })),
    )
    .filter(({ words }) => words.some((word) => word !== ',' && word !== '&'));
}

/** Every way to cut the words in two, the longest head first. The tail may be empty. */
export function cutsOf(words: string[]): [head: string[], tail: string[]][] {
  return words.map((_, at) => [words.slice(0, words.length - at), words.slice(words.length - at)]);
}
