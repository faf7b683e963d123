import type { Reply, Visit } from '../page.ts';

type Inviting = 'inviteAccount' | 'inviteStaff' | 'inviteStaffAgain' | 'renewInvitation';

/** Makes an invitation for the page's path, and leads to the page that shows it. */
export const showInvitation = (visit: Visit, id: Inviting, body?: object): Promise<Reply> =>
  visit.secrets.makeOnce(visit, async (call) => ({
    kind: 'invitation',
    ...(await call(id, { params: visit.params, body })),
  }));
