import type { KnownClient } from '../directory/clients.ts';
import { decide, type Match, type Reader } from './folders.ts';
import { fitsPath } from './glob.ts';
import { isShort, plain } from './words.ts';

export const namesOf = (path: string): string[] => path.split('/').map(plain);

/** Whether a folder only sorts files, by time or kind. A top folder `12` may be client 12's. */
export function onlySorts({ ownerOf }: Reader, name: string, depth: number): boolean {
  const { reason } = ownerOf(name, depth);
  return reason === 'no-rule' || (reason === 'maybe-period' && (depth > 0 || name.length > 2));
}

function clientsBy(reader: Reader, globs: string[], names: string[]): KnownClient[] {
  const depth = globs.findIndex((glob) => glob.includes('{'));
  const name = names[depth];
  // A folder outranks the names below it, so a `*` passes only over one that is nobody's.
  const isPassed = (above: string, at: number): boolean =>
    at >= depth || above === globs[at] || onlySorts(reader, above, at);
  if (!name || name.includes('{')) return [];
  if (!fitsPath(globs.with(depth, '*'), names) || !names.every(isPassed)) return [];
  const owner = depth < names.length - 1 ? reader.ownerOf(name, depth) : undefined;
  if (globs[depth] === '{client}') return owner?.client ? [owner.client] : [];
  if (owner?.reason === 'no-rule' || owner?.reason === 'two-clients') return [];
  return reader
    .codesIn(name)
    .filter(({ start, end }) =>
      fitsPath(globs, names.with(depth, `${name.slice(0, start)}{code}${name.slice(end)}`)),
    )
    .map(({ client }) => owner?.client ?? client);
}

/** The client of a path's top folder, or else the one whom the patterns name. */
export function createMatcher(
  reader: Reader,
  patterns: readonly string[],
): (path: string) => Match {
  const stated = patterns.map(namesOf);
  return (path) => {
    const names = namesOf(path);
    const owners = names.slice(0, -1).map(reader.ownerOf);
    if (owners[0]?.client) return owners[0];
    const flat = owners[0] ? [] : clientsBy(reader, ['{code}_*'], names);
    const found = stated.flatMap((globs) => clientsBy(reader, globs, names));
    if (flat.some(({ code }) => !isShort(code))) found.push(...flat);
    if (found.length > 0) return decide(found);
    if (flat.length > 0) return decide(flat, 'maybe-not-code');
    return owners.find(({ reason }) => reason && reason !== 'no-rule') ?? decide([]);
  };
}
