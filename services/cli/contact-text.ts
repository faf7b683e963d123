import { InvalidArgumentError } from 'commander';
import type { Contact } from '../domain/directory/contacts.ts';

export const CONTACT_FORM = '"name; phone; e-mail", where any part may be empty';

/** The parser of a list of contacts on the command line. The office checks each part. */
export function typedContacts(text: string, earlier: Contact[] = []): Contact[] {
  const parts = text.split(';').map((part) => part.trim() || null);
  const [name = null, phone = null, email = null] = parts;
  // A phone is kept as typed, so the office would take an address with a digit in it for one.
  if (parts.length > 3 || !parts.some(Boolean) || phone?.includes('@')) {
    throw new InvalidArgumentError(`Expected ${CONTACT_FORM}, as in "Anna; ; anna@example.com".`);
  }
  return [...earlier, { name, phone, email }];
}
