import type { Principal } from '../../domain/access/principal.ts';
import { findClient, findClientIds, type Client } from '../../domain/directory/clients.ts';
import { readEmailAddress } from '../../domain/invitations/email-address.ts';
import type { InvitationsPolicy } from '../../domain/invitations/policy.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { Problem } from '../problems.ts';

/** The same words for a client that does not exist, and for one out of the principal's reach. */
export const unknownClient = (code: string): Problem =>
  new Problem('unknown-client', `No client has the code "${code}".`);

export const unknownSending = (id: string): Problem =>
  new Problem('unknown-sending', `No sending has the id ${id}.`);

export async function requireClient(db: Queries, reader: Principal, code: string): Promise<Client> {
  const found = await findClient(db, reader, code);
  if (!found) throw unknownClient(code);
  return found;
}

export async function requireClientIds(
  db: Queries,
  reader: Principal,
  codes: readonly string[],
): Promise<string[]> {
  return (await findClientIds(db, reader, codes)).map((id, place) => {
    if (id === null) throw unknownClient(codes[place]!);
    return id;
  });
}

export async function requirePhone(
  typed: string | undefined,
  { phoneCountry }: InvitationsPolicy,
): Promise<string | undefined> {
  if (typed === undefined) return undefined;
  // Every country's numbering plan takes 2 MB, and many offices never type a phone.
  const { readPhoneNumber } = await import('../../domain/invitations/phone-number.ts');
  const phone = readPhoneNumber(typed, phoneCountry);
  if (phone !== null) return phone;
  throw new Problem(
    'invalid-phone',
    `"${typed}" is not one whole phone number. Begin it with + and the country code, unless it ` +
      `is a number in ${phoneCountry} (phoneCountry in invitations.yaml).`,
  );
}

export function requireEmail(typed: string | undefined, hasMail: boolean): string | undefined {
  if (typed === undefined) return undefined;
  if (!hasMail) {
    throw new Problem(
      'no-mail',
      'Talon has no mail server. The operator sets one in the setting smtp.',
    );
  }
  const address = readEmailAddress(typed);
  if (address !== null) return address;
  throw new Problem(
    'invalid-email',
    `"${typed}" is not one e-mail address such as name@example.com, with only Latin letters before the @.`,
  );
}
