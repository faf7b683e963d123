import { z } from 'zod';
import { listStaff, removeStaff, staffMember } from '../../domain/directory/staff.ts';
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
    summary: 'Remove a staff member, and end their open invitation',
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
    id: 'createSignInLink',
    summary: 'Make a link that signs a staff member in to the console, and end their earlier one',
    method: 'post',
    path: '/staff/{id}/sign-in-links',
    leastRole: 'admin',
    params: byId,
    status: 201,
    answer: signInLink,
    problems: ['unknown-staff'],
    async handle({ params: { id }, acting }, { database, publicUrl }) {
      const link = await createSignInLink(database, { staffId: id, publicUrl }, acting);
      if (!link) throw unknownStaff(id);
      return link;
    },
  }),
];
