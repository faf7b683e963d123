import { z } from 'zod';
import { confirmHeld } from '../../domain/access/holds.ts';
import { role } from '../../domain/access/roles.ts';
import {
  changeRole,
  inviteStaff,
  inviteStaffAgain,
  limitMember,
  listStaff,
  memberWithAddress,
  staffMember,
} from '../../domain/access/staff.ts';
import { displayName } from '../../domain/plain-name.ts';
import { createSignInLink, signInLink } from '../../domain/sessions/sign-in-links.ts';
import { operation, type OfficeParts } from '../operation.ts';
import { Problem } from '../problems.ts';
import { unknownStaff } from '../refusal-problems.ts';
import { byId, clientLimits, MAX_LIST_BYTES, next, pageQuery, uuid } from './fields.ts';
import { requireClientIds, requireEmail, requirePhone } from './lookups.ts';
import { invitedEmail, invitedPhone, newInvitation, withUrl } from './new-invitation.ts';

const staffInvitation = newInvitation.omit({ name: true }).extend({ staff: staffMember });

const ADDRESS_PROBLEMS = ['invalid-email', 'no-mail', 'address-taken'] as const;

async function requireFreeAddress(
  { database, hasMail }: OfficeParts,
  typed: string | undefined,
  ownId?: string,
): Promise<string | undefined> {
  const email = requireEmail(typed, hasMail);
  const holder = email && (await memberWithAddress(database, email));
  if (!holder || holder === ownId?.toLowerCase()) return email;
  throw new Problem('address-taken', `Another staff member has the address ${email}.`);
}

export const staffOperations = [
  operation({
    id: 'inviteStaff',
    summary:
      'Add a staff member, with an invitation that binds their Telegram account or e-mail address',
    method: 'post',
    path: '/staff/invitations',
    right: 'manage-access',
    body: z.strictObject({
      name: displayName,
      role: role.default('sender'),
      clients: clientLimits.default(null),
      phone: invitedPhone,
      email: invitedEmail,
    }),
    maxBodyBytes: MAX_LIST_BYTES,
    status: 201,
    answersSecret: true,
    answer: staffInvitation,
    problems: ['unknown-client', 'invalid-phone', ...ADDRESS_PROBLEMS],
    async handle({ body, permit }, parts) {
      const { database, invitations, botUrl } = parts;
      const made = await inviteStaff(database, permit, {
        ...body,
        clientIds: body.clients && (await requireClientIds(database, permit, body.clients)),
        phone: await requirePhone(body.phone, invitations),
        email: await requireFreeAddress(parts, body.email),
        ttlMs: invitations.staffTtl,
      });
      return withUrl(made, botUrl);
    },
  }),
  operation({
    id: 'inviteStaffAgain',
    summary:
      'Make a new invitation for a member who has no Telegram account, and end their earlier one',
    method: 'post',
    path: '/staff/{id}/invitations',
    right: 'manage-access',
    params: byId,
    body: z.strictObject({ phone: invitedPhone, email: invitedEmail }).default({}),
    status: 201,
    answersSecret: true,
    answer: staffInvitation,
    problems: ['unknown-staff', 'invalid-phone', ...ADDRESS_PROBLEMS, 'invitation-ended'],
    async handle({ params: { id }, body, permit }, parts) {
      const { database, invitations, botUrl } = parts;
      const terms = {
        phone: await requirePhone(body.phone, invitations),
        email: await requireFreeAddress(parts, body.email, id),
        ttlMs: invitations.staffTtl,
      };
      const made = await inviteStaffAgain(database, permit, id, terms);
      if (made === 'unknown') throw unknownStaff(id);
      if (made !== 'has-account') return withUrl(made, botUrl);
      throw new Problem('invitation-ended', 'This member has a Telegram account already.');
    },
  }),
  operation({
    id: 'listStaff',
    summary: 'List the staff',
    method: 'get',
    path: '/staff',
    right: 'read',
    query: pageQuery(uuid),
    status: 200,
    answer: z.object({ staff: z.array(staffMember), next }),
    async handle({ query, permit }, { database }) {
      const { items, next } = await listStaff(database, permit, query);
      return { staff: items, next };
    },
  }),
  operation({
    id: 'confirmStaff',
    summary: 'Give a staff member who is held since a restore their rights back',
    method: 'post',
    path: '/staff/{id}/confirmation',
    right: 'manage-access',
    params: byId,
    status: 204,
    problems: ['unknown-staff'],
    async handle({ params: { id }, permit }, { database }) {
      if (!(await confirmHeld(database, permit, { kind: 'staff', id }))) throw unknownStaff(id);
    },
  }),
  operation({
    id: 'changeRole',
    summary: "Change a staff member's role, in their open sessions too",
    method: 'post',
    path: '/staff/{id}/role',
    right: 'manage-access',
    params: byId,
    body: z.strictObject({ role }),
    status: 204,
    problems: ['unknown-staff', 'last-admin'],
    async handle({ params: { id }, body, permit }, { database }) {
      if (!(await changeRole(database, permit, { id, ...body }))) throw unknownStaff(id);
    },
  }),
  operation({
    id: 'limitStaff',
    summary: 'Limit a staff member to some clients, or give them the whole office',
    method: 'post',
    path: '/staff/{id}/clients',
    right: 'manage-access',
    params: byId,
    body: z.strictObject({ clients: clientLimits }),
    maxBodyBytes: MAX_LIST_BYTES,
    status: 204,
    problems: ['unknown-staff', 'unknown-client', 'last-admin'],
    async handle({ params: { id }, body: { clients }, permit }, { database }) {
      const clientIds = clients && (await requireClientIds(database, permit, clients));
      if (!(await limitMember(database, permit, { id, clientIds }))) throw unknownStaff(id);
    },
  }),
  operation({
    id: 'createSignInLink',
    summary: 'Make a link that signs a staff member in to the console, and end their earlier one',
    method: 'post',
    path: '/staff/{id}/sign-in-links',
    right: 'manage-access',
    params: byId,
    status: 201,
    answersSecret: true,
    answer: signInLink,
    problems: ['unknown-staff'],
    async handle({ params: { id }, permit }, { database, publicUrl }) {
      const link = await createSignInLink(database, permit, { staffId: id, publicUrl });
      if (!link) throw unknownStaff(id);
      return link;
    },
  }),
];
