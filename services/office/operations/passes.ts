import { z } from 'zod';
import { createPass } from '../../domain/passes/create-pass.ts';
import { cancelPass } from '../../domain/passes/end-passes.ts';
import { findPass, listPasses, passRecord } from '../../domain/passes/pass-records.ts';
import { displayName } from '../../domain/plain-name.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byCode, byId, next, pageQuery, uuid } from './fields.ts';
import { requireClient } from './lookups.ts';

const unknownPass = (id: string): Problem =>
  new Problem('unknown-pass', `No pass has the id ${id}.`);

export const passOperations = [
  operation({
    id: 'createPass',
    summary: "Make a pass: an address and a PIN that open the client's documents in a browser",
    method: 'post',
    path: '/clients/{code}/passes',
    right: 'invite',
    params: byCode,
    body: z.strictObject({ name: displayName.optional().describe('Whom it is for.') }).default({}),
    status: 201,
    answersSecret: true,
    answer: passRecord.extend({
      url: z.string().describe('Shown only here. It asks for the PIN.'),
      pin: z.string().describe('Shown only here. Hand it over separately from the address.'),
    }),
    problems: ['unknown-client'],
    async handle({ params, body, permit }, { database, passes, publicUrl }) {
      const { id } = await requireClient(database, permit, params.code);
      return createPass(database, permit, {
        clientId: id,
        name: body.name,
        policy: passes,
        publicUrl,
      });
    },
  }),
  operation({
    id: 'listPasses',
    summary: "List a client's passes, newest first, without their addresses and PINs",
    method: 'get',
    path: '/clients/{code}/passes',
    right: 'read',
    params: byCode,
    query: pageQuery(uuid),
    status: 200,
    answer: z.object({ passes: z.array(passRecord), next }),
    problems: ['unknown-client'],
    async handle({ params, query, permit }, { database }) {
      const { id } = await requireClient(database, permit, params.code);
      const { items, next } = await listPasses(database, permit, id, query);
      return { passes: items, next };
    },
  }),
  operation({
    id: 'getPass',
    summary: 'Read a pass, without its address and PIN',
    method: 'get',
    path: '/passes/{id}',
    right: 'read',
    params: byId,
    status: 200,
    answer: passRecord,
    problems: ['unknown-pass'],
    async handle({ params: { id }, permit }, { database }) {
      const pass = await findPass(database, permit, id);
      if (!pass) throw unknownPass(id);
      return pass;
    },
  }),
  operation({
    id: 'cancelPass',
    summary: 'Cancel a pass, with its sessions and links; for one that has ended, nothing changes',
    method: 'delete',
    path: '/passes/{id}',
    right: 'invite',
    params: byId,
    status: 204,
    problems: ['unknown-pass'],
    async handle({ params: { id }, permit }, { database }) {
      if (!(await cancelPass(database, permit, id))) throw unknownPass(id);
    },
  }),
];
