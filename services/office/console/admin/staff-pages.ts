import { Problem } from '../../problems.ts';
import { showInvitation } from '../invitations/show-invitation.ts';
import { at, CONSOLE_ROOT, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { refused } from '../refusals.ts';
import { typed } from '../typed.ts';
import { postedLimits } from './client-limits.ts';
import { grantOf, grantView } from './grant-form.ts';
import { leave, leavingView } from './leaving-page.ts';
import { memberView } from './member-page.ts';
import { formerStaffView, staffView } from './staff-list.ts';
import { ADMIN_WORDING } from './wording.ts';

async function invite(visit: Visit): Promise<Reply> {
  const body = { ...grantOf(visit), phone: typed(visit, 'phone') };
  const reply = await showInvitation(visit, 'inviteStaff', body).catch(refused);
  return reply instanceof Problem ? grantView(visit, 'member', reply) : reply;
}

async function inviteAgain(visit: Visit): Promise<Reply> {
  const body = { phone: typed(visit, 'phone') };
  const reply = await showInvitation(visit, 'inviteStaffAgain', body).catch(refused);
  return reply instanceof Problem ? memberView(visit, reply) : reply;
}

const offerSignIn = (visit: Visit): Promise<Reply> =>
  visit.secrets.makeOnce(visit, async (call) => ({
    kind: 'sign-in',
    ...(await call('createSignInLink', { params: visit.params })),
  }));

async function change(visit: Visit, id: 'changeRole' | 'limitStaff', body: object): Promise<Reply> {
  const { params, staff } = visit;
  const outcome = await visit.call(id, { params, body }).catch(refused);
  if (outcome instanceof Problem) return memberView(visit, outcome);
  // Whoever has changed their own rights may have lost the staff list.
  return { redirect: params.id === staff.id ? CONSOLE_ROOT : at`/staff?done=saved` };
}

const GET = { method: 'get', right: 'manage-access' } as const;
const POST = { method: 'post', right: 'manage-access' } as const;

export const staffPages: ConsolePage[] = [
  {
    ...GET,
    path: '/staff',
    menu: (language) => ADMIN_WORDING[language].staff,
    handle: staffView,
  },
  { ...GET, path: '/staff/new', handle: (visit) => grantView(visit, 'member') },
  { ...GET, path: '/staff/former', handle: formerStaffView },
  { ...POST, path: '/staff', handle: invite },
  { ...GET, path: '/staff/{id}', handle: memberView },
  {
    ...POST,
    path: '/staff/{id}/role',
    handle: (visit) => change(visit, 'changeRole', { role: visit.form.get('role') }),
  },
  {
    ...POST,
    path: '/staff/{id}/clients',
    handle: (visit) => change(visit, 'limitStaff', { clients: postedLimits(visit) }),
  },
  { ...POST, path: '/staff/{id}/invitations', handle: inviteAgain },
  { ...POST, path: '/staff/{id}/sign-in-links', handle: offerSignIn },
  { ...GET, path: '/staff/{id}/remove', handle: (visit) => leavingView(visit, 'member') },
  { ...POST, path: '/staff/{id}/remove', handle: (visit) => leave(visit, 'member') },
];
