import * as fc from 'fast-check';
import t from 'tap';
import {
  addRange,
  bytesIn,
  type ByteRange,
} from '../../../services/domain/links/rules/byte-ranges.ts';

const byteRange = fc
  .tuple(fc.nat(40), fc.nat(10))
  .map(([start, length]): ByteRange => [start, start + length]);
const offsets = (ranges: ByteRange[]) =>
  ranges.flatMap(([start, end]) =>
    Array.from({ length: end - start }, (_, index) => start + index),
  );

await t.test('joined ranges hold each byte once, in order, and never touch', async (t) => {
  for (const ranges of await fc.sample(fc.array(byteRange), { seed: 1, numRuns: 100 })) {
    const joined = ranges.reduce<ByteRange[]>(addRange, []);
    const expected = [...new Set(offsets(ranges))].sort((a, b) => a - b);
    const touching = joined.some(([start], index) => start === joined[index - 1]?.[1]);
    t.same([offsets(joined), bytesIn(joined), touching], [expected, expected.length, false]);
  }
});
