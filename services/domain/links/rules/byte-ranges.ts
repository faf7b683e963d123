/** `end` is exclusive: [0, 10] is the first ten bytes. */
export type ByteRange = [start: number, end: number];

/** Adds a range to sorted, disjoint ones, joining those that it touches. */
export function addRange(ranges: readonly ByteRange[], [start, end]: ByteRange): ByteRange[] {
  if (start === end) return [...ranges];
  const touched = ranges.filter(([from, to]) => from <= end && to >= start);
  return [
    ...ranges.filter(([, to]) => to < start),
    [Math.min(start, touched[0]?.[0] ?? start), Math.max(end, touched.at(-1)?.[1] ?? end)],
    ...ranges.filter(([from]) => from > end),
  ];
}

export function bytesIn(ranges: readonly ByteRange[]): number {
  return ranges.reduce((total, [start, end]) => total + end - start, 0);
}
