import { z } from 'zod';
import { changeAccess } from '../../domain/access/change-access.ts';
import { changeCode } from '../../domain/directory/change-code.ts';
import {
  client,
  clientCode,
  listClients,
  listedClient,
  type Client,
} from '../../domain/directory/clients.ts';
import { typedContacts } from '../../domain/directory/contacts.ts';
import { addClient, editClient } from '../../domain/directory/edit-clients.ts';
import { narrowToMember, setResponsible } from '../../domain/directory/responsible.ts';
import { displayName } from '../../domain/plain-name.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byCode, next, pageQuery, responsibleFilter, searchText, uuid } from './fields.ts';
import { requireClient, unknownClient } from './lookups.ts';

const responsible = uuid
  .nullable()
  .describe("A member's id. A limited member gains the client, which only an admin may give.");

const codeTaken = ({ code, name }: Client): Problem =>
  new Problem('code-taken', `The code "${code}" already belongs to ${name}.`);

export const clientOperations = [
  operation({
    id: 'addClient',
    summary: 'Add a client',
    method: 'post',
    path: '/clients',
    right: 'add-clients',
    body: z.strictObject({
      code: clientCode,
      name: displayName,
      responsible: responsible.optional(),
      contacts: typedContacts.optional(),
    }),
    status: 201,
    answer: client,
    problems: ['code-taken', 'unknown-staff'],
    async handle({ body, permit }, { database }) {
      const added = await addClient(database, permit, body);
      if (added) return added;
      throw codeTaken(await requireClient(database, permit, body.code));
    },
  }),
  operation({
    id: 'listClients',
    summary: 'List the clients, by code',
    method: 'get',
    path: '/clients',
    right: 'read',
    query: pageQuery(clientCode).extend({
      search: searchText.describe('Words that must all be in the code or the name.'),
      accounts: z
        .literal('none')
        .optional()
        .describe('Only clients without an account. A pass does not count.'),
      responsible: responsibleFilter,
    }),
    status: 200,
    answer: z.object({ clients: z.array(listedClient), next }),
    problems: ['unknown-staff'],
    async handle({ query, permit }, { database }) {
      const reader = await narrowToMember(database, permit, query.responsible);
      const { items, next } = await listClients(database, reader, query);
      return { clients: items, next };
    },
  }),
  operation({
    id: 'getClient',
    summary: 'Get a client',
    method: 'get',
    path: '/clients/{code}',
    right: 'read',
    params: byCode,
    status: 200,
    answer: client,
    problems: ['unknown-client'],
    handle: ({ params, permit }, { database }) => requireClient(database, permit, params.code),
  }),
  operation({
    id: 'renameClient',
    summary: "Change a client's name",
    method: 'post',
    path: '/clients/{code}/name',
    right: 'edit-clients',
    params: byCode,
    body: z.strictObject({ name: displayName }),
    status: 200,
    answer: client,
    problems: ['unknown-client'],
    handle: async ({ params: { code }, body, permit }, { database }) =>
      (await editClient(database, permit, code, body)) ?? Promise.reject(unknownClient(code)),
  }),
  operation({
    id: 'changeClientCode',
    summary: "Change a client's code; the old one no longer names it in calls, folders or lists",
    method: 'post',
    path: '/clients/{code}/code',
    right: 'add-clients',
    params: byCode,
    body: z.strictObject({ code: clientCode }),
    status: 200,
    answer: client,
    problems: ['unknown-client', 'code-taken'],
    async handle({ params, body, permit }, { database }) {
      const change = await changeCode(database, permit, params.code, body.code);
      if (change.kind === 'changed') return change.client;
      throw change.kind === 'taken' ? codeTaken(change.by) : unknownClient(params.code);
    },
  }),
  operation({
    id: 'setContacts',
    summary: "Replace a client's contacts",
    method: 'post',
    path: '/clients/{code}/contacts',
    right: 'edit-clients',
    params: byCode,
    body: z.strictObject({ contacts: typedContacts }),
    status: 200,
    answer: client,
    problems: ['unknown-client'],
    handle: async ({ params: { code }, body, permit }, { database }) =>
      (await editClient(database, permit, code, body)) ?? Promise.reject(unknownClient(code)),
  }),
  operation({
    id: 'setResponsible',
    summary: 'Name the member who is responsible for a client, or nobody',
    method: 'post',
    path: '/clients/{code}/responsible',
    right: 'add-clients',
    params: byCode,
    body: z.strictObject({ responsible }),
    status: 200,
    answer: client,
    problems: ['unknown-client', 'unknown-staff'],
    handle: ({ params: { code }, body, permit: asked }, { database }) =>
      changeAccess(database, asked, async (tx, permit) => {
        const { id } = await requireClient(tx, permit, code);
        await setResponsible(tx, permit, [{ clientId: id, staffId: body.responsible }]);
        return requireClient(tx, permit, code);
      }),
  }),
];
