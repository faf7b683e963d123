import { foldCode, withoutZeros } from '../directory/code-column.ts';
import type { KnownClient } from '../directory/clients.ts';
import { indexClients } from './client-index.ts';
import { folderOwners, type ConfirmedName } from './folder-owner.ts';
import { createMatcher, namesOf, scopesOf, type Doubt, type Rules } from './match-path.ts';
import { isPeriod, plain, readName } from './words.ts';

export const RULES = ['folder', 'pattern', 'manifest', 'choice'] as const;

export type Assignment =
  | { client: KnownClient; rule: (typeof RULES)[number] }
  | {
      reason:
        | Doubt
        | ('left-out' | 'folder-disagrees' | 'manifest-unclear' | 'listed-twice')
        | ('unknown-client' | 'manifest-disagrees' | 'lost-zeros');
      codes: string[];
    };

/** All that has been stated about one batch. */
export interface Statements {
  clients: readonly KnownClient[];
  paths: readonly string[];
  /** The chosen folder's own name. */
  folder: string;
  patterns: readonly string[];
  confirmed: readonly ConfirmedName[];
  /** A person's word on a file, on a folder (`a/b/`) or on everything (``). Null leaves it out. */
  choices: ReadonlyMap<string, KnownClient | null>;
  /** The codes that the manifest gives each path. */
  listings: ReadonlyMap<string, readonly string[]>;
}

export interface Assigner extends Rules {
  assign(path: string): Assignment;
  /** Those whose folder the chosen folder itself may be. Null if it looks like nobody's. */
  possibleOwners: KnownClient[] | null;
}

function findPossibleOwners(
  { clients, folder }: Statements,
  { ownerOf }: Rules,
): KnownClient[] | null {
  const name = plain(folder);
  const { kind, clients: found } = ownerOf(name);
  if (kind === 'nobody' || kind === 'generic') return null;
  if (kind === 'maybe-period' || kind === 'maybe-not-code')
    return /^\d+$/.test(name) ? found : null;
  const digits = /^\d{4,}(?![\p{L}\p{N}])/u.exec(name)?.[0];
  const isCode =
    digits &&
    !isPeriod(digits) &&
    clients.some(({ code }) => /^\d+$/.test(code) && code.length === digits.length);
  return found.length > 0 || isCode || readName(name).form ? found : null;
}

/** A person's choice stands. Otherwise every rule that speaks of a file must name the same client. */
export function createAssigner(statements: Statements): Assigner {
  const { clients, paths, patterns, choices, listings } = statements;
  const index = indexClients(clients);
  const ownerOf = folderOwners(index, statements.confirmed);
  const isByClient = paths.some(
    (path) => path.includes('/') && ownerOf(namesOf(path)[0]!).kind === 'client',
  );
  const rules = { index, ownerOf, patterns, isByClient };
  const match = createMatcher(rules);
  const possibleOwners = findPossibleOwners(statements, rules);
  const byCode = new Map(clients.map((client) => [foldCode(client.code), client]));
  const byNumber = Map.groupBy(clients, ({ code }) => withoutZeros(code));

  function byManifest(listed: readonly string[], other: KnownClient | undefined): Assignment {
    const codes = [...new Map(listed.map((code) => [foldCode(code), code])).values()];
    if (codes.length !== 1)
      return { reason: codes[0] ? 'listed-twice' : 'manifest-unclear', codes };
    const client = byCode.get(foldCode(codes[0]!));
    if (!client) return { reason: 'unknown-client', codes };
    if (other && other !== client)
      return { reason: 'manifest-disagrees', codes: [client.code, other.code] };
    // A spreadsheet turns 007 into 7, who may be somebody else.
    const twins = other ? [] : (byNumber.get(client.code) ?? []);
    if (twins.length > 1) return { reason: 'lost-zeros', codes: twins.map(({ code }) => code) };
    return { client, rule: 'manifest' };
  }

  function assign(path: string): Assignment {
    const client = choices.get(scopesOf(path).findLast((scope) => choices.has(scope)) ?? '');
    if (client !== undefined)
      return client ? { client, rule: 'choice' } : { reason: 'left-out', codes: [] };
    const matched = match(path);
    const other = 'client' in matched ? matched.client : undefined;
    const listed = listings.get(path);
    if (listed) return byManifest(listed, other);
    if (!other || !possibleOwners || (possibleOwners.length === 1 && possibleOwners[0] === other))
      return matched;
    return {
      reason: 'folder-disagrees',
      codes: [...possibleOwners, other].map(({ code }) => code),
    };
  }

  return { ...rules, assign, possibleOwners };
}
