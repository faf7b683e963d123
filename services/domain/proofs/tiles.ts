import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { HASH_CHARS, nodeHash, TILE_HEIGHT, TILE_WIDTH, type Tree } from './merkle.ts';

/** Stands for a hash that is not stored, so that whatever is built on it comes out wrong. */
const MISSING = '0'.repeat(HASH_CHARS);

const tile = z.object({ level: z.int(), number: z.int(), hashes: z.string() });

/** Reads enough of the tree of `size` leaves for its root, and for the paths of these leaves. */
export async function readTree(
  db: Queries,
  size: number,
  leafIndexes: readonly number[] = [],
): Promise<Tree> {
  const wanted: { level: number; number: number }[] = [];
  let numbers = [...leafIndexes, size - 1];
  for (let level = 0; TILE_WIDTH ** level <= size; level += 1) {
    numbers = [...new Set(numbers.map((number) => Math.floor(number / TILE_WIDTH)))];
    for (const number of numbers) wanted.push({ level, number });
  }
  const rows = await db.any(sql.type(tile)`
    select level, number, encode(hashes, 'hex') as hashes
    from json_to_recordset(${JSON.stringify(wanted)}::json) as wanted (level integer, number bigint)
    join journal_tiles using (level, number)
  `);
  const tiles = new Map(rows.map(({ level, number, hashes }) => [`${level} ${number}`, hashes]));
  const computed = new Map<string, string>();
  return function tree(height, number): string {
    if (height % TILE_HEIGHT === 0) {
      const hashes = tiles.get(`${height / TILE_HEIGHT} ${Math.floor(number / TILE_WIDTH)}`) ?? '';
      const at = (number % TILE_WIDTH) * HASH_CHARS;
      return hashes.length < at + HASH_CHARS ? MISSING : hashes.slice(at, at + HASH_CHARS);
    }
    const place = `${height} ${number}`;
    if (!computed.has(place)) {
      computed.set(place, nodeHash(tree(height - 1, 2 * number), tree(height - 1, 2 * number + 1)));
    }
    return computed.get(place)!;
  };
}

/**
 * Cuts what `append` added to a tree of `sizeBefore` leaves into rows `piece (level, number, start,
 * hashes)`, one for each tile. `start` is the count of the tile's bytes that come before it.
 */
export function tilePieces(sizeBefore: number, added: readonly string[]): FragmentSqlToken {
  const pieces: [level: number, number: number, start: number, hashes: string][] = [];
  added.forEach((hashes, level) => {
    let count = Math.floor(sizeBefore / TILE_WIDTH ** level);
    for (let at = 0; at < hashes.length;) {
      const before = count % TILE_WIDTH;
      const piece = hashes.slice(at, at + (TILE_WIDTH - before) * HASH_CHARS);
      pieces.push([level, Math.floor(count / TILE_WIDTH), (before * HASH_CHARS) / 2, piece]);
      at += piece.length;
      count += piece.length / HASH_CHARS;
    }
  });
  return sql.fragment`(
    select level, number, start, decode(hex, 'hex') as hashes
    from ${sql.unnest(pieces, ['int4', 'int8', 'int4', 'text'])} as given (level, number, start, hex)
  ) as piece`;
}
