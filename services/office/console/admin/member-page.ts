import type { StaffMember } from '../../../domain/access/staff.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { unknownStaff } from '../../refusal-problems.ts';
import { readStaff } from '../clients/responsible.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { postForm } from '../forms.ts';
import { qrCode } from '../invitations/qr-code.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, heading, notice } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { goneView, secretView } from '../secrets/secret-view.ts';
import type { Made } from '../secrets/session-secrets.ts';
import { passkeysTable } from '../sign-in/passkey-pages.ts';
import { PASSKEY_WORDING } from '../sign-in/wording.ts';
import { limitFields, readClients } from './client-limits.ts';
import { emailField, phoneField, roleField } from './grant-form.ts';
import { ADMIN_WORDING } from './wording.ts';

/** The earlier number is filled in, so that inviting again does not drop it unnoticed. */
async function inviteAgainCard(visit: Visit, { id, email }: StaffMember): Promise<Html> {
  const words = ADMIN_WORDING[visit.language];
  const invitations = await readAll('invitations', (query) =>
    visit.call('listInvitations', { query: { ...query, expired: 'true' } }),
  );
  const earlier = invitations.find(({ staffId }) => staffId === id);
  const fields = [
    phoneField(visit, earlier?.phone),
    emailField(visit, earlier?.email ?? email),
    html`<button>${words.inviteAgain}</button>`,
  ];
  return card(email ?? words.notBound, [
    earlier?.emailRefused &&
      notice('warn', `${CLIENT_WORDING[visit.language].addressRefused}: ${earlier.email}`),
    html`<p>${words.inviteAgainTerms}</p>`,
    secretForm(visit, at`/staff/${id}/invitations`, fields),
  ]);
}

export async function memberView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const [staff, clients] = await Promise.all([readStaff(visit), readClients(visit)]);
  const member = staff.find(({ id }) => id === visit.params.id?.toLowerCase());
  if (!member) throw unknownStaff(visit.params.id!);
  const { id, name, role, account, email, held } = member;
  const isSelf = id === visit.staff.id;
  const save = html`<button>${visit.words.save}</button>`;
  const own = clients.filter(({ responsible }) => responsible?.id === id).length;
  const actions = [
    html`<a class="button secondary" href="${at`/clients?responsible=${id}`}">${words.responsibleFor(own)}</a>`,
    !isSelf &&
      html`<a class="button secondary" href="${at`/staff/${id}/remove`}">${words.remove}</a>`,
  ];
  const limits = limitFields(visit, clients, { kind: 'member', id, limits: member.clients });
  // Nobody is offered a way to lock themselves out.
  const rights = isSelf
    ? notice('plain', words.notSelf)
    : [
        card(
          null,
          postForm(visit, at`/staff/${id}/role`, [roleField(visit, 'member', role), save]),
        ),
        card(null, postForm(visit, at`/staff/${id}/clients`, [limits, save])),
      ];
  const signIn = html`<button class="secondary">${words.makeSignIn}</button>`;
  return {
    title: name,
    assets: ['tick-list.js'],
    content: html`<div class="narrow">${heading(name, actions)}
${held && notice('warn', html`${words.heldWhy} <code>talon staff confirm ${id}</code>`)}
${rights}
${card(PASSKEY_WORDING[visit.language].title, await passkeysTable(visit, id))}
${(account === null || email !== null) && (await inviteAgainCard(visit, member))}
${!held && card(words.signIn, [html`<p>${words.signInWhy}</p>`, secretForm(visit, at`/staff/${id}/sign-in-links`, signIn)])}</div>`,
  };
}

export async function signInLinkView(
  visit: Visit,
  { url, expiresAt }: Extract<Made, { kind: 'sign-in' }>,
  shownUntil: Date,
): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const name = await visit.secrets.signsIn(url);
  if (name === null) return goneView(visit, visit.words.linkIsOver, at`/staff`);
  const title = `${words.signIn}: ${name}`;
  return secretView(visit, expiresAt < shownUntil ? expiresAt : shownUntil, {
    title,
    terms: words.signInTerms(visit.formats.time(expiresAt)),
    secret: url,
    details: qrCode(url, title),
    back: at`/staff`,
  });
}
