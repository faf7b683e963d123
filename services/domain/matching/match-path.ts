import type { KnownClient } from '../directory/clients.ts';
import type { ClientIndex } from './client-index.ts';
import type { Owner, OwnerOf } from './folder-owner.ts';
import { DEFAULT_PATTERN, readPattern, type Pattern } from './pattern.ts';
import { isShortNumber, plain } from './words.ts';

export type Doubt =
  'no-rule' | 'unknown-folder' | 'maybe-period' | 'maybe-not-code' | 'two-clients';
export type Match =
  { client: KnownClient; rule: 'folder' | 'pattern' } | { reason: Doubt; codes: string[] };

export interface Rules {
  index: ClientIndex;
  ownerOf: OwnerOf;
  patterns: readonly string[];
  /** Whether some top folder of the batch is a client's. Then `12` beside it is no sure month. */
  isByClient: boolean;
}

export const namesOf = (path: string): string[] => path.split('/').map(plain);

/** Everything, each folder of a path from the top, and the path: ``, `a/`, `a/b.pdf`. */
export const scopesOf = (path: string): string[] => [
  '',
  ...[...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)),
  path,
];

const codesOf = (clients: readonly KnownClient[]): string[] => clients.map(({ code }) => code);

function doubtOf({ kind, clients }: Owner): Match {
  const reason = kind === 'unknown' ? 'unknown-folder' : kind;
  const isDoubt = reason !== 'client' && reason !== 'nobody' && reason !== 'generic';
  return {
    reason: isDoubt ? reason : 'no-rule',
    codes: kind === 'unknown' ? [] : codesOf(clients),
  };
}

/** The one client to whom a stated rule gives a path, or why there is none. */
export function createMatcher({
  index,
  ownerOf,
  patterns,
  isByClient,
}: Rules): (path: string) => Match {
  const stated = patterns.map(readPattern);
  const byDefault = readPattern(DEFAULT_PATTERN);

  /** A folder outranks the names below it, so a `*` passes only over one that is nobody's. */
  function isPassed(name: string, place: number): boolean {
    const { kind } = ownerOf(name, place);
    if (kind === 'maybe-period') return place > 0 || !isByClient || !/^\d+$/.test(name);
    return kind === 'nobody' || kind === 'generic';
  }

  function clientsBy(pattern: Pattern, names: string[]): KnownClient[] {
    const { place, fitsCode } = pattern;
    if (!pattern.fitsAround(names)) return [];
    const name = names[place]!;
    if (!names.slice(0, place).every((above, at) => pattern.spellsOut(at) || isPassed(above, at)))
      return [];
    const owner = place < names.length - 1 ? ownerOf(name, place) : undefined;
    if (owner?.kind === 'client' && !fitsCode) return owner.clients;
    if (!fitsCode || owner?.kind === 'nobody' || owner?.kind === 'two-clients') return [];
    const fits = index.codesIn(name).filter((mention) => fitsCode(name, mention));
    if (fits.length > 0 && owner?.kind === 'client') return owner.clients;
    return fits.map(({ client }) => client);
  }

  return (path) => {
    const names = namesOf(path);
    const top = names.length > 1 ? ownerOf(names[0]!) : undefined;
    if (top?.kind === 'client') return { client: top.clients[0], rule: 'folder' };

    const flat = top ? [] : clientsBy(byDefault, names);
    const sure = flat.some(({ code }) => !isShortNumber(code)) ? flat : [];
    const clients = [...new Set([...sure, ...stated.flatMap((each) => clientsBy(each, names))])];
    if (clients.length === 1) return { client: clients[0]!, rule: 'pattern' };
    if (clients.length > 1) return { reason: 'two-clients', codes: codesOf(clients) };
    if (flat.length > 0) return { reason: 'maybe-not-code', codes: codesOf(flat) };
    const owners = names.slice(0, -1).map((name, place) => doubtOf(ownerOf(name, place)));
    return (
      owners.find((each) => 'reason' in each && each.reason !== 'no-rule') ?? {
        reason: 'no-rule',
        codes: [],
      }
    );
  };
}
