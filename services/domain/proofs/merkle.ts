// The Merkle tree of RFC 9162, section 2.1. Hashes are in hex, which costs less than a Buffer each.
import { hash } from 'node:crypto';

export const HASH_CHARS = 64;
/** Hashes are stored at every eighth height, in tiles of 256. */
export const TILE_HEIGHT = 8;
export const TILE_WIDTH = 2 ** TILE_HEIGHT;

/** The hash of the `number`th whole subtree with `2 ** height` leaves. */
export type Tree = (height: number, number: number) => string;

/** A tree as far as appending needs it: the hashes of its largest whole subtrees, left to right. */
export interface Frontier {
  size: number;
  hashes: readonly string[];
}
export const EMPTY_FRONTIER: Frontier = { size: 0, hashes: [] };

export const leafHash = (leaf: string): string => hash('sha256', `\0${leaf}`);

const node = Buffer.alloc(1 + HASH_CHARS, 1);

export function nodeHash(left: string, right: string): string {
  node.write(left + right, 1, 'hex');
  return hash('sha256', node);
}

export const rootOf = ({ hashes }: Pick<Frontier, 'hashes'>): string =>
  hashes.reduceRight((right, left) => nodeHash(left, right));

/** `leaves` is their hashes in a row. `added` is what each level of tiles gains, likewise. */
export function append(before: Frontier, leaves: string): { frontier: Frontier; added: string[] } {
  const hashes = [...before.hashes];
  const added = [leaves];
  let { size } = before;
  for (let at = 0; at < leaves.length; at += HASH_CHARS) {
    let top = leaves.slice(at, at + HASH_CHARS);
    size += 1;
    for (let count = size, height = 1; count % 2 === 0; count /= 2, height += 1) {
      top = nodeHash(hashes.pop()!, top);
      const level = height / TILE_HEIGHT;
      if (height % TILE_HEIGHT === 0) added[level] = (added[level] ?? '') + top;
    }
    hashes.push(top);
  }
  return { frontier: { size, hashes }, added };
}

/** The whole subtrees that make up the leaves from `from` up to `to`, which is excluded. */
function subtreesOf(tree: Tree, from: number, to: number): string[] {
  if (from === to) return [];
  const height = (to - from).toString(2).length - 1;
  return [tree(height, from / 2 ** height), ...subtreesOf(tree, from + 2 ** height, to)];
}

export const frontierOf = (tree: Tree, size: number): Frontier => ({
  size,
  hashes: subtreesOf(tree, 0, size),
});

/** The ranges of leaves whose hashes lead from a leaf up to the root. */
function* siblingsOf(index: number, size: number): Generator<[from: number, to: number]> {
  for (let width = 1; width < size; width *= 2) {
    const own = Math.floor(index / width);
    const from = (own % 2 === 0 ? own + 1 : own - 1) * width;
    if (from < size) yield [from, Math.min(from + width, size)];
  }
}

export function inclusionPath(tree: Tree, index: number, size: number): string[] {
  return [...siblingsOf(index, size)].map((range) =>
    rootOf({ hashes: subtreesOf(tree, ...range) }),
  );
}

/** Undefined if a leaf at this place cannot have a path of this length. */
export function rootByPath(
  { leaf, index, path }: { leaf: string; index: number; path: readonly string[] },
  size: number,
): string | undefined {
  const siblings = [...siblingsOf(index, size)];
  if (index >= size || siblings.length !== path.length) return undefined;
  return siblings.reduce(
    (top, [from], step) => (from < index ? nodeHash(path[step]!, top) : nodeHash(top, path[step]!)),
    leafHash(leaf),
  );
}
