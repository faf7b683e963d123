import { z } from 'zod';
import { clientCode, listClients } from '../../domain/directory/clients.ts';
import { inviteAccounts } from '../../domain/invitations/create-invitation.ts';
import {
  cancelInvitation,
  invitationRecord,
  listInvitations,
  renewInvitation,
  type InvitationRecord,
} from '../../domain/invitations/open-invitations.ts';
import { displayName } from '../../domain/plain-name.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byCode, byId, next, pageQuery, uuid } from './fields.ts';
import { invitedEmail, invitedPhone, newInvitation, withUrl } from './new-invitation.ts';
import { requireClient, requireEmail, requirePhone } from './lookups.ts';

const listQuery = pageQuery(uuid).extend({
  expired: z.stringbool().default(false).describe('Also those that ran out unused.'),
});
const list = z.object({ invitations: z.array(invitationRecord), next });

const unknownInvitation = (id: string): Problem =>
  new Problem('unknown-invitation', `No invitation has the id ${id}.`);

const ENDED = {
  used: 'The invitation has been used. To take its access away, unbind the account.',
  renewed: 'The invitation has been renewed. The list of invitations has the new one.',
  cancelled: 'The invitation has been cancelled. Make a new one.',
};

const ended = ({ state }: InvitationRecord): Problem =>
  new Problem(
    'invitation-ended',
    ENDED[state === 'used' || state === 'renewed' ? state : 'cancelled'],
  );

export const invitationOperations = [
  operation({
    id: 'inviteAccount',
    summary: 'Make an invitation that binds one Telegram account or e-mail address to the client',
    method: 'post',
    path: '/clients/{code}/invitations',
    right: 'invite',
    params: byCode,
    body: z
      .strictObject({
        name: displayName.optional().describe('Whom it is for.'),
        phone: invitedPhone,
        email: invitedEmail,
      })
      .default({}),
    status: 201,
    answersSecret: true,
    answer: newInvitation,
    problems: ['unknown-client', 'invalid-phone', 'invalid-email', 'no-mail'],
    async handle({ params, body, permit }, { database, invitations, botUrl, hasMail }) {
      const { id } = await requireClient(database, permit, params.code);
      const invitee = {
        ...body,
        clientId: id,
        phone: await requirePhone(body.phone, invitations),
        email: requireEmail(body.email, hasMail),
      };
      const [made] = await inviteAccounts(database, permit, [invitee], invitations.ttl);
      return withUrl(made!, botUrl);
    },
  }),
  operation({
    id: 'inviteClients',
    summary: 'Make an invitation for each client that has no account, by code',
    method: 'post',
    path: '/invitations',
    right: 'invite',
    query: pageQuery(clientCode),
    status: 201,
    answersSecret: true,
    answer: z.object({
      invitations: z.array(newInvitation.extend({ client: z.string(), clientName: z.string() })),
      next,
    }),
    async handle({ query, permit }, { database, invitations, botUrl }) {
      const { items, next } = await listClients(database, permit, { ...query, accounts: 'none' });
      const invitees = items.map(({ id }) => ({ clientId: id }));
      const made = await inviteAccounts(database, permit, invitees, invitations.ttl);
      return {
        invitations: items.map(({ code, name }, index) => ({
          ...withUrl(made[index]!, botUrl),
          client: code,
          clientName: name,
        })),
        next,
      };
    },
  }),
  operation({
    id: 'listClientInvitations',
    summary: "List a client's open invitations, newest first, without their codes",
    method: 'get',
    path: '/clients/{code}/invitations',
    right: 'read',
    params: byCode,
    query: listQuery,
    status: 200,
    answer: list,
    problems: ['unknown-client'],
    async handle({ params, query, permit }, { database }) {
      const { id } = await requireClient(database, permit, params.code);
      const page = await listInvitations(database, permit, { ...query, clientId: id }, query);
      return { invitations: page.items, next: page.next };
    },
  }),
  operation({
    id: 'listInvitations',
    summary: 'List all open invitations, newest first; an admin also gets those of staff',
    method: 'get',
    path: '/invitations',
    right: 'read',
    query: listQuery,
    status: 200,
    answer: list,
    async handle({ query, permit }, { database }) {
      const { items, next } = await listInvitations(database, permit, query, query);
      return { invitations: items, next };
    },
  }),
  operation({
    id: 'cancelInvitation',
    summary: 'Cancel an invitation; a second time changes nothing',
    method: 'delete',
    path: '/invitations/{id}',
    right: 'invite',
    params: byId,
    status: 204,
    problems: ['unknown-invitation', 'invitation-ended'],
    async handle({ params: { id }, permit }, { database }) {
      const invitation = await cancelInvitation(database, permit, id);
      if (!invitation) throw unknownInvitation(id);
      if (invitation.state !== 'cancelled') throw ended(invitation);
    },
  }),
  operation({
    id: 'renewInvitation',
    summary: 'Replace an open or expired invitation with a new one for the same person',
    method: 'post',
    path: '/invitations/{id}/renewal',
    right: 'invite',
    params: byId,
    status: 201,
    answersSecret: true,
    answer: newInvitation.extend(
      invitationRecord.pick({ client: true, clientName: true, staffId: true }).shape,
    ),
    problems: ['unknown-invitation', 'invitation-ended'],
    async handle({ params: { id }, permit }, { database, invitations, botUrl }) {
      const renewal = await renewInvitation(database, permit, id, invitations);
      if (!renewal) throw unknownInvitation(id);
      const { old, renewed } = renewal;
      if (renewed) return { ...old, ...withUrl(renewed, botUrl), name: old.name };
      throw ended(old);
    },
  }),
];
