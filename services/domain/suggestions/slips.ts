// Names that are a letter apart. Two are if they meet once each has lost a letter or none.
import { crc32 } from 'node:zlib';

/** Past this many letters a name is not searched for slips, whose work grows as the square. */
const MAX_SPELT_LETTERS = 40;
/** The most names that are looked at for one slip, and the most that are given. */
const [MAX_PER_SLIP, MAX_FOUND] = [50, 6];
/** A checksum's 32 bits and a place's 21 fill a number exactly. */
const PLACES = 2 ** 21;

function slipsOf(text: string): string[] {
  if (text.length < 4 || text.length > MAX_SPELT_LETTERS) return [text];
  return [text, ...[...text].map((_, at) => text.slice(0, at) + text.slice(at + 1))];
}

/**
 * Finds the places in `texts` of those a letter away from a text. The index is a sorted array of
 * checksums, because the slips of 20,000 names, kept as strings, would fill the office's heap.
 */
export function indexSlips(texts: readonly string[]): (text: string) => number[] {
  const index = new Float64Array(
    texts.flatMap((text, place) => slipsOf(text).map((slip) => crc32(slip) * PLACES + place)),
  ).sort();

  function placesOf(slip: string): number[] {
    const first = crc32(slip) * PLACES;
    let [low, high] = [0, index.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (index[middle]! < first) low = middle + 1;
      else high = middle;
    }
    const places: number[] = [];
    for (let at = low; at < low + MAX_PER_SLIP && index[at]! < first + PLACES; at++) {
      places.push(index[at]! - first);
    }
    return places;
  }

  return (text) => {
    const slips = new Set(slipsOf(text));
    return new Set([...slips].flatMap(placesOf))
      .values()
      .filter((place) => texts[place] === text || slipsOf(texts[place]!).some((s) => slips.has(s)))
      .take(MAX_FOUND)
      .toArray();
  };
}
