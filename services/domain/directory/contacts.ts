import { z } from 'zod';
import { displayName, plainName } from '../plain-name.ts';

export const MAX_CONTACTS = 20;

/** A person at the client whom staff can call or write to. It gives no access. */
export const contact = z.object({
  name: z.string().nullable(),
  phone: z.string().nullable(),
  email: z.string().nullable(),
});
export type Contact = z.output<typeof contact>;

export const contactPhone = plainName
  .max(100, 'is longer than 100 characters')
  .regex(/\d/, 'expected a phone number')
  .describe('Kept as typed, so it may have an extension.');
export const contactEmail = plainName
  .max(254, 'is longer than 254 characters')
  .regex(z.regexes.unicodeEmail, 'expected an e-mail address such as name@example.com');

export const typedContacts = z
  .array(
    z
      .strictObject({
        name: displayName.nullable().default(null),
        phone: contactPhone.nullable().default(null),
        email: contactEmail.nullable().default(null),
      })
      .refine((given) => Object.values(given).some(Boolean), 'needs a name, a phone or an e-mail'),
  )
  .max(MAX_CONTACTS, `holds more than ${MAX_CONTACTS} contacts`);
