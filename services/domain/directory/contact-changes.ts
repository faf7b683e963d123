import type { Contact } from './contacts.ts';

type ContactsChange = Record<'old' | 'new', Contact[]>;

export const contactWords = ({ name, phone, email }: Contact): string =>
  [name, phone, email].filter(Boolean).join(', ');

/** Both sides without the contacts that stay as they are, so that the difference stands out. */
export function changedContacts(change: ContactsChange): ContactsChange {
  const without = (some: Contact[], others: Contact[]): Contact[] => {
    const same = new Set(others.map(contactWords));
    return some.filter((contact) => !same.has(contactWords(contact)));
  };
  return { old: without(change.old, change.new), new: without(change.new, change.old) };
}
