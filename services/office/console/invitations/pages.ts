import { at, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { typed } from '../typed.ts';
import { invitationsView, SHEET_SIZE } from './list-page.ts';
import { showInvitation } from './show-invitation.ts';
import { INVITATION_WORDING } from './wording.ts';

function inviteOne(visit: Visit): Promise<Reply> {
  const body = {
    name: typed(visit, 'invitee'),
    phone: typed(visit, 'inviteePhone'),
    email: typed(visit, 'inviteeEmail'),
  };
  return showInvitation(visit, 'inviteAccount', body);
}

const inviteAll = (visit: Visit): Promise<Reply> =>
  visit.secrets.makeOnce(visit, async (call) => {
    const { invitations, next } = await call('inviteClients', {
      query: { after: typed(visit, 'after'), limit: SHEET_SIZE },
    });
    return { kind: 'sheet', invitations, hasMore: next !== null };
  });

const renew = (visit: Visit): Promise<Reply> => showInvitation(visit, 'renewInvitation');

async function cancel(visit: Visit): Promise<Reply> {
  await visit.call('cancelInvitation', { params: visit.params });
  const client = typed(visit, 'client');
  return {
    redirect: client ? at`/clients/${client}?done=cancelled` : at`/invitations?done=cancelled`,
  };
}

const POST = { method: 'post', right: 'invite' } as const;

export const invitationPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/invitations',
    right: 'read',
    menu: (language) => INVITATION_WORDING[language].title,
    handle: invitationsView,
  },
  { ...POST, path: '/clients/{code}/invitations', handle: inviteOne },
  { ...POST, path: '/invitations', handle: inviteAll },
  { ...POST, path: '/invitations/{id}/renewal', handle: renew },
  { ...POST, path: '/invitations/{id}/cancel', handle: cancel },
];
