import { z } from 'zod';
import { clientCode, listClients } from '../../domain/directory/clients.ts';
import {
  createInvitation,
  createInvitations,
  type Invitation,
} from '../../domain/directory/create-invitation.ts';
import { role } from '../../domain/directory/roles.ts';
import { inviteStaff, staffMember } from '../../domain/directory/staff.ts';
import { displayName } from '../../domain/plain-name.ts';
import { operation } from '../operation.ts';
import { requireClient } from './clients.ts';
import { byCode, next, pageQuery } from './fields.ts';

const invitation = z.object({
  code: z.string().describe('Shown only here. The account sends `/start <code>` to the bot.'),
  url: z.string().describe('Opens the bot with the code.'),
  expiresAt: z.date(),
});

const withUrl = <I extends Invitation>(made: I, botUsername: string): I & { url: string } => ({
  ...made,
  url: `https://t.me/${botUsername}?start=${made.code}`,
});

export const invitationOperations = [
  operation({
    id: 'inviteAccount',
    summary: 'Make an invitation that binds one Telegram account to the client',
    method: 'post',
    path: '/clients/{code}/invitations',
    leastRole: 'sender',
    params: byCode,
    status: 201,
    answersSecret: true,
    answer: invitation,
    problems: ['unknown-client'],
    async handle({ params, acting }, { database, invitations, botUsername }) {
      const { id } = await requireClient(database, params.code);
      const made = await database.transaction((tx) =>
        createInvitation(tx, { clientId: id }, invitations.ttl, acting),
      );
      return withUrl(made, botUsername);
    },
  }),
  operation({
    id: 'inviteClients',
    summary: 'Make an invitation for each client that has no account, by code',
    method: 'post',
    path: '/invitations',
    leastRole: 'sender',
    query: pageQuery(clientCode),
    status: 201,
    answersSecret: true,
    answer: z.object({
      invitations: z.array(invitation.extend({ client: z.string(), clientName: z.string() })),
      next,
    }),
    async handle({ query, acting }, { database, invitations, botUsername }) {
      const { items, next } = await listClients(database, { ...query, accounts: 'none' });
      const invitees = items.map(({ id }) => ({ clientId: id }));
      const made = await database.transaction((tx) =>
        createInvitations(tx, invitees, invitations.ttl, acting),
      );
      return {
        invitations: items.map(({ code, name }, index) => ({
          ...withUrl(made[index]!, botUsername),
          client: code,
          clientName: name,
        })),
        next,
      };
    },
  }),
  operation({
    id: 'inviteStaff',
    summary: 'Add a staff member, with an invitation that binds their Telegram account',
    method: 'post',
    path: '/staff/invitations',
    leastRole: 'admin',
    body: z.strictObject({ name: displayName, role: role.default('sender') }),
    status: 201,
    answersSecret: true,
    answer: invitation.extend({ staff: staffMember }),
    async handle({ body, acting }, { database, invitations, botUsername }) {
      return withUrl(await inviteStaff(database, body, invitations.staffTtl, acting), botUsername);
    },
  }),
];
