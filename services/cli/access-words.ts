const CODES_IN_A_CELL = 5;

/** Who made something: a member's name, or a key's. `actor` is as in the journal. */
export function makerWords(actor: string | null, name: string | null): string | null {
  if (!name) return actor;
  return actor?.startsWith('key:') ? `key ${name}` : name;
}

function codeList(codes: readonly string[]): string {
  const more = codes.length - CODES_IN_A_CELL;
  return codes.slice(0, CODES_IN_A_CELL).join(',') + (more > 0 ? ` and ${more} more` : '');
}

export function keyReach(clients: readonly string[] | null): string {
  if (!clients) return 'all';
  return clients.length > 0 ? `only ${codeList(clients)}` : 'none';
}

/** A limited member also reaches their own clients: those for which they are responsible. */
export function memberReach(clients: readonly string[] | null): string {
  if (!clients) return 'all';
  return clients.length > 0 ? `own and ${codeList(clients)}` : 'own';
}

export function memberReachWords(clients: readonly string[] | null): string {
  if (!clients) return 'every client';
  const own = 'the clients for which they are responsible';
  return clients.length > 0 ? `only ${clients.join(', ')} and ${own}` : `only ${own}`;
}

/** Whom a document is for. The list is empty once its accounts are erased. */
export function chosenWords(accounts: readonly number[] | null): string {
  if (!accounts) return 'all accounts';
  if (accounts.length === 0) return 'no account';
  return `${accounts.length > 1 ? 'accounts' : 'account'} ${accounts.join(', ')}`;
}
