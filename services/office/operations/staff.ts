import { z } from 'zod';
import { role } from '../../domain/directory/roles.ts';
import { changeRole, listStaff, removeStaff, staffMember } from '../../domain/directory/staff.ts';
import { createSignInLink, signInLink } from '../../domain/sessions/sign-in-links.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byId, next, pageQuery, uuid } from './fields.ts';

const unknownStaff = (id: string): Problem =>
  new Problem('unknown-staff', `No staff member has the id ${id}.`);

export const staffOperations = [
  operation({
    id: 'listStaff',
    summary: 'List the staff',
    method: 'get',
    path: '/staff',
    leastRole: 'viewer',
    query: pageQuery(uuid),
    status: 200,
    answer: z.object({ staff: z.array(staffMember), next }),
    async handle({ query }, { database }) {
      const { items, next } = await listStaff(database, query);
      return { staff: items, next };
    },
  }),
  operation({
    id: 'removeStaff',
    summary: 'Remove a staff member, and end their sessions and open invitation',
    method: 'delete',
    path: '/staff/{id}',
    leastRole: 'admin',
    params: byId,
    status: 204,
    problems: ['unknown-staff'],
    async handle({ params: { id }, acting }, { database }) {
      if (await removeStaff(database, id, acting)) return;
      throw unknownStaff(id);
    },
  }),
  operation({
    id: 'changeRole',
    summary: "Change a staff member's role, in their open sessions too",
    method: 'post',
    path: '/staff/{id}/role',
    leastRole: 'admin',
    params: byId,
    body: z.strictObject({ role }),
    status: 204,
    problems: ['unknown-staff'],
    async handle({ params: { id }, body, acting }, { database }) {
      if (!(await changeRole(database, { id, ...body }, acting))) throw unknownStaff(id);
    },
  }),
  operation({
    id: 'createSignInLink',
    summary: 'Make a link that signs a staff member in to the console, and end their earlier one',
    method: 'post',
    path: '/staff/{id}/sign-in-links',
    leastRole: 'admin',
    params: byId,
    status: 201,
    answersSecret: true,
    answer: signInLink,
    problems: ['unknown-staff'],
    async handle({ params: { id }, acting }, { database, publicUrl }) {
      const link = await createSignInLink(database, { staffId: id, publicUrl }, acting);
      if (!link) throw unknownStaff(id);
      return link;
    },
  }),
];
