import { keyRole, role, type Role } from '../../../domain/access/roles.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { at, type View, type Visit } from '../page.ts';
import { selectField, textField } from '../parts.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { limitFields, postedLimits, readClients } from './client-limits.ts';
import { ADMIN_WORDING } from './wording.ts';

export function phoneField(visit: Visit, known?: string | null): Html {
  const words = ADMIN_WORDING[visit.language];
  return textField({
    label: words.phone,
    name: 'phone',
    value: known,
    hint: words.phoneHint,
    attributes: html`type="tel" maxlength="100"`,
  });
}

export function emailField(visit: Visit, known?: string | null): Content {
  const { email: label, emailHint: hint } = ADMIN_WORDING[visit.language];
  const attributes = html`inputmode="email" autocapitalize="off" maxlength="400"`;
  return visit.hasMail && textField({ label, name: 'email', value: known, hint, attributes });
}

export function roleField(visit: Visit, kind: 'member' | 'key', value: Role): Html {
  const words = ADMIN_WORDING[visit.language];
  const [{ options }, hint] =
    kind === 'key' ? [keyRole, `${words.roles} ${words.sendOnly}`] : [role, words.roles];
  const names = Object.fromEntries(options.map((each) => [each, visit.words.roles[each]]));
  return selectField({ label: words.role, name: 'role', value, hint }, names);
}

/** A new member and a new API key are both a name with a role and clients. */
export async function grantView(visit: Visit, kind: 'member' | 'key'): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const [title, submit, list] =
    kind === 'key'
      ? [words.addKey, words.create, at`/keys`]
      : [words.addMember, words.add, at`/staff`];
  const clients = await readClients(visit);
  const attributes = html`required maxlength="300"`;
  const fields = [
    textField({ label: words.name, name: 'name', attributes }),
    kind === 'member' && [phoneField(visit), emailField(visit)],
    roleField(visit, kind, 'sender'),
    limitFields(visit, clients, { kind, limits: null }),
    html`<div class="actions"><button>${submit}</button><a class="button secondary" href="${list}">${visit.words.cancel}</a></div>`,
  ];
  return {
    title,
    assets: ['tick-list.js'],
    content: html`<section class="card narrow"><h1>${title}</h1>
${secretForm(visit, list, fields)}</section>`,
  };
}

export const grantOf = (visit: Visit): object => ({
  name: visit.form.get('name'),
  role: visit.form.get('role'),
  clients: postedLimits(visit),
});
