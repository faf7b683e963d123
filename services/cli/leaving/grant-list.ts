import type { Grants } from '../../domain/access/grants.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { keyReach, memberReach } from '../access-words.ts';

export type Granted = Pick<Grants, 'keys' | 'staff' | 'accounts'>;

/** One key, member or account that a leaver let in. */
export interface Grant {
  /** As `--also` takes it: an id, or `<client>:<account>`. */
  handle: string;
  words: string;
}

const accountHandle = ({ client, account }: Granted['accounts'][number]): string =>
  `${client}:${account}`;

function accountWords(bound: Granted['accounts'][number]): string {
  const { clientName, name, username, email, invitedAs, phone } = bound;
  const facts = [
    name,
    email ?? (username && `@${username}`),
    invitedAs && `invited as ${invitedAs}`,
    phone,
  ];
  return `account of ${clientName}: ${facts.filter(Boolean).join(', ') || 'no name'}`;
}

export function listGrants({ keys, staff, accounts }: Granted): Grant[] {
  return [
    ...keys.map(({ id, name, role, clients }) => ({
      handle: id,
      words: `key ${name} (${role}; clients: ${keyReach(clients)})`,
    })),
    ...staff.map(({ id, name, role, clients }) => ({
      handle: id,
      words: `member ${name} (${role}; clients: ${memberReach(clients)})`,
    })),
    ...accounts.map((bound) => ({ handle: accountHandle(bound), words: accountWords(bound) })),
  ];
}

export function grantLines(granted: Granted): string[] {
  const grants = listGrants(granted);
  const width = grants.reduce((most, { handle }) => Math.max(most, handle.length), 0);
  return grants.map(({ handle, words }) => `  ${handle.padEnd(width)}  ${words}`);
}

/** Throws for a handle that is not among them: a slip must not pass for a removal. */
export function pickGrants(granted: Granted, handles: readonly string[], advice: string): Granted {
  const fold = (handle: string): string => handle.normalize('NFC').toLowerCase();
  const known = new Set(listGrants(granted).map(({ handle }) => fold(handle)));
  const stranger = handles.find((handle) => !known.has(fold(handle)));
  if (stranger !== undefined) {
    const found = `"${stranger}" is not, or no longer, among its grants. Nothing was changed.`;
    throw new CommandError('not-granted', found, advice);
  }
  const wanted = new Set(handles.map(fold));
  return {
    keys: granted.keys.filter(({ id }) => wanted.has(id)),
    staff: granted.staff.filter(({ id }) => wanted.has(id)),
    accounts: granted.accounts.filter((bound) => wanted.has(fold(accountHandle(bound)))),
  };
}
