import { showInvitation } from '../invitations/show-invitation.ts';
import { at, CONSOLE_ROOT, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { typed } from '../typed.ts';
import { namingUnknownCodes, postedLimits } from './client-limits.ts';
import { grantOf, grantView } from './grant-form.ts';
import { leave, leavingView } from './leaving-page.ts';
import { memberView } from './member-page.ts';
import { formerStaffView, staffView } from './staff-list.ts';
import { ADMIN_WORDING } from './wording.ts';

function invite(visit: Visit): Promise<Reply> {
  const body = { ...grantOf(visit), phone: typed(visit, 'phone'), email: typed(visit, 'email') };
  return showInvitation(visit, 'inviteStaff', body).catch(namingUnknownCodes(visit));
}

function inviteAgain(visit: Visit): Promise<Reply> {
  const body = { phone: typed(visit, 'phone'), email: typed(visit, 'email') };
  return showInvitation(visit, 'inviteStaffAgain', body);
}

const offerSignIn = (visit: Visit): Promise<Reply> =>
  visit.secrets.makeOnce(visit, async (call) => ({
    kind: 'sign-in',
    ...(await call('createSignInLink', { params: visit.params })),
  }));

async function change(visit: Visit, id: 'changeRole' | 'limitStaff', body: object): Promise<Reply> {
  const { params, staff } = visit;
  await visit.call(id, { params, body }).catch(namingUnknownCodes(visit));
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
