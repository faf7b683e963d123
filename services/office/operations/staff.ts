import { z } from 'zod';
import { listStaff, removeStaff, staffMember } from '../../domain/directory/staff.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byId, next, pageQuery, uuid } from './fields.ts';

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
      throw new Problem('unknown-staff', `No staff member has the id ${id}.`);
    },
  }),
];
