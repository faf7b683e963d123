export interface TrackName {
  artist: string;
  title: string;
}

export const MAX_NAME_LENGTH = 200;

/** In order of trust: a hyphen may be part of a name, as in `a-ha`. */
const SEPARATORS = [
  /\s[\u2012-\u2015\u2212]+\s/u,
  /\s[\p{Pd}\u2212]+\s/u,
  /[\u2012-\u2015\u2212]+|--+/u,
  /\s\p{Pd}|\p{Pd}\s/u,
  /(?<=^\P{Pd}*)\p{Pd}(?=\P{Pd}*$)/u,
];

/** `artist – title` on one line, with any dash. Undefined if the two cannot be told apart. */
export function readTrackName(text: string): TrackName | undefined {
  for (const separator of SEPARATORS) {
    const found = separator.exec(text);
    if (!found) continue;
    const artist = text.slice(0, found.index).trim();
    const title = text.slice(found.index + found[0].length).trim();
    const fits = (name: string): boolean => name !== '' && name.length <= MAX_NAME_LENGTH;
    return fits(artist) && fits(title) ? { artist, title } : undefined;
  }
  return undefined;
}
