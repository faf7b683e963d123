import type { StaffMember } from '../../../domain/access/staff.ts';
import { html, type Content } from '../../../platform/html.ts';
import { Problem } from '../../problems.ts';
import { qrCode } from '../invitations/qr-code.ts';
import { at, type ConsolePage, type View, type Visit } from '../page.ts';
import {
  badge,
  card,
  confirmation,
  heading,
  notice,
  pager,
  postForm,
  selectField,
  table,
} from '../parts.ts';
import { readAll } from '../read-all.ts';
import { grantForm, grantOf, secretView } from './grant-form.ts';
import { ADMIN_WORDING } from './wording.ts';

async function staffView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const { staff, next } = await visit.call('listStaff', { query: { after: visit.query.after } });
  // Nobody is offered a way to lock themselves out.
  const isSelf = ({ id }: StaffMember): boolean => id === visit.staff.id;
  const roleForm = ({ id, name, role }: StaffMember): Content => {
    const field = { label: `${words.role}: ${name}`, name: 'role', value: role };
    const save = html`<button class="quiet">${visit.words.save}</button>`;
    const fields = [selectField(field, visit.words.roles), save];
    return postForm(visit, at`/staff/${id}/role`, fields, html`class="in-cell"`);
  };
  const list = table(
    staff,
    [
      [words.name, (member) => [member.name, ' ', isSelf(member) && badge('plain', words.you)]],
      [
        words.role,
        (member) => (isSelf(member) ? visit.words.roles[member.role] : roleForm(member)),
      ],
      ['Telegram', ({ account }) => (account ? words.bound : badge('warn', words.notBound))],
      [
        '',
        (member) =>
          !isSelf(member) &&
          html`<a href="${at`/staff/${member.id}/remove`}" aria-label="${words.remove}: ${member.name}">${words.remove}</a>`,
      ],
    ],
    visit.words.nothingFound,
  );
  return {
    title: words.staff,
    content: html`${heading(words.staff)}${visit.query.done && notice('good', visit.words.saved)}
${card(null, [list, pager(visit, next)])}
${card(words.addMember, grantForm(visit, 'staff', words.add))}`,
  };
}

async function invite(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const { staff, url, expiresAt } = await visit.call('inviteStaff', { body: grantOf(visit) });
  const title = words.invitationFor(staff.name);
  const terms = words.invitationTerms(visit.formats.time(expiresAt));
  const picture = qrCode(url, title);
  return secretView(visit, { title, terms, secret: url, picture, back: at`/staff` });
}

async function removeView(visit: Visit): Promise<View> {
  const words = ADMIN_WORDING[visit.language];
  const staff = await readAll('staff', (query) => visit.call('listStaff', { query }));
  const member = staff.find(({ id }) => id === visit.params.id);
  if (!member) throw new Problem('unknown-staff', 'No staff member has this id.');
  return confirmation(visit, {
    title: words.removeTitle(member.name),
    content: html`<p>${words.removeTerms}</p>`,
    yes: words.remove,
    back: at`/staff`,
  });
}

export const staffPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/staff',
    right: 'manage-access',
    menu: { en: ADMIN_WORDING.en.staff, ru: ADMIN_WORDING.ru.staff },
    handle: staffView,
  },
  { method: 'post', path: '/staff', right: 'manage-access', handle: invite },
  {
    method: 'post',
    path: '/staff/{id}/role',
    right: 'manage-access',
    async handle({ call, params, form }) {
      await call('changeRole', { params, body: { role: form.get('role') } });
      return { redirect: at`/staff?done=role` };
    },
  },
  { method: 'get', path: '/staff/{id}/remove', right: 'manage-access', handle: removeView },
  {
    method: 'post',
    path: '/staff/{id}/remove',
    right: 'manage-access',
    async handle({ call, params }) {
      await call('removeStaff', { params });
      return { redirect: at`/staff` };
    },
  },
];
