import { MAX_CONTACTS, type Contact } from './contacts.ts';
import { nameForm } from './name-form.ts';

const FIELDS = ['name', 'phone', 'email'] as const;

/** For comparing. In Russia 8 and +7 lead the same number. */
const formOf = ({ name, phone, email }: Contact): Contact => ({
  name: name && nameForm(name),
  phone: phone && phone.replace(/\D/g, '').replace(/^8(?=\d{10})/, '7'),
  email: email && email.toLowerCase(),
});

type Rule = (old: Contact, given: Contact) => boolean;

const holds: Rule = (old, given) => FIELDS.every((key) => !given[key] || given[key] === old[key]);
const shares: Rule = (old, given) => FIELDS.some((key) => given[key] && given[key] === old[key]);
const isCompletedBy: Rule = (old, given) =>
  shares(old, given) && FIELDS.every((key) => !given[key] || !old[key] || given[key] === old[key]);
const sharesAnAddress: Rule = (old, given) =>
  old.name === given.name && shares(old, { ...given, name: null });
const isNamesake: Rule = (old, given) => given.name !== null && old.name === given.name;

/** How a file's contact finds its old self, the surest way first. Two names are two people. */
const KEEPING = [holds, isCompletedBy];
const REPLACING = [sharesAnAddress, isNamesake];

/**
 * A client's contacts once a file's are taken in. Nobody is removed and no value is emptied: a
 * contact is completed, given another phone or e-mail, or added. `over` found no room.
 */
export function mergeContacts<Given extends Contact>(
  present: readonly Contact[],
  given: readonly Given[],
): { contacts: Contact[]; over: Given[] } {
  const entries = present.map((contact) => ({ contact, form: formOf(contact), isListed: false }));
  const take = (entry: (typeof entries)[number], contact: Contact, form: Contact): void => {
    const fresh = FIELDS.filter((key) => form[key] && form[key] !== entry.form[key]);
    for (const key of fresh) {
      entry.contact = { ...entry.contact, [key]: contact[key] };
      entry.form[key] = form[key];
    }
    entry.isListed = true;
  };

  let left = given.map((contact) => ({ contact, form: formOf(contact) }));
  for (const rule of [...KEEPING, ...REPLACING]) {
    // What the file itself lists is never replaced: a person's second phone is a second entry.
    const replaces = REPLACING.includes(rule);
    left = left.filter(({ contact, form }) => {
      const entry = entries.find((each) => !(replaces && each.isListed) && rule(each.form, form));
      if (entry) take(entry, contact, form);
      return !entry;
    });
  }

  const over: Given[] = [];
  for (const { contact, form } of left) {
    const { name, phone, email } = contact;
    const entry =
      entries.find((each) => holds(each.form, form)) ??
      entries.find((each) => isCompletedBy(each.form, form));
    if (entry) take(entry, contact, form);
    else if (entries.length >= MAX_CONTACTS) over.push(contact);
    else entries.push({ contact: { name, phone, email }, form, isListed: true });
  }
  return { contacts: entries.map(({ contact }) => contact), over };
}
