import { MAX_CONTACTS, type Contact } from '../../../domain/directory/contacts.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import type { Visit } from '../page.ts';
import { textField } from '../parts.ts';
import { CLIENT_WORDING } from './wording.ts';

const BLANK: Contact = { name: null, phone: null, email: null };

/** The rows of `contactFields`, without the empty ones. */
export function postedContacts({ form }: Visit): Contact[] {
  const [phones, emails] = [form.getAll('contactPhone'), form.getAll('contactEmail')];
  return form
    .getAll('contactName')
    .map((name, row) => ({
      name: name.trim() || null,
      phone: phones[row]?.trim() || null,
      email: emails[row]?.trim() || null,
    }))
    .filter((contact) => Object.values(contact).some(Boolean));
}

/** A row for each contact, and some empty ones, since adding a row would need a script. */
export function contactFields(visit: Visit, contacts: readonly Contact[], spare: number): Html[] {
  const words = CLIENT_WORDING[visit.language];
  const rows = Math.max(contacts.length, Math.min(contacts.length + spare, MAX_CONTACTS));
  return Array.from({ length: rows }, (_, row) => {
    const { name, phone, email } = contacts[row] ?? BLANK;
    return html`<fieldset class="row contact"><legend class="unseen">${words.contact} ${row + 1}</legend>
${textField({ label: words.contactName, name: 'contactName', value: name, attributes: html`maxlength="300"` })}
${textField({ label: visit.words.phone, name: 'contactPhone', value: phone, attributes: html`type="tel" maxlength="100"` })}
${textField({ label: words.email, name: 'contactEmail', value: email, attributes: html`inputmode="email" maxlength="254"` })}
</fieldset>`;
  });
}

/** A phone is kept as typed. One with an extension or a remark would dial wrongly, and stays text. */
export function phoneLink(phone: string | null): Content {
  if (!phone || !/^\+?[\d ()-]+$/.test(phone)) return phone;
  return html`<a class="whole" href="tel:${phone.replace(/[ ()-]/g, '')}">${phone}</a>`;
}

export const emailLink = (email: string | null): Content =>
  email && html`<a href="mailto:${encodeURIComponent(email).replace('%40', '@')}">${email}</a>`;
