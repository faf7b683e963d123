import { z } from 'zod';
import {
  addClient,
  client,
  clientCode,
  findClient,
  listClients,
  listedClient,
  renameClient,
  type Client,
} from '../../domain/directory/clients.ts';
import { displayName } from '../../domain/plain-name.ts';
import type { Queries } from '../../platform/postgres.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byCode, next, pageQuery, searchText } from './fields.ts';

export async function requireClient(database: Queries, code: string): Promise<Client> {
  const found = await findClient(database, code);
  if (!found) throw new Problem('unknown-client', `No client has the code "${code}".`);
  return found;
}

export const clientOperations = [
  operation({
    id: 'addClient',
    summary: 'Add a client',
    method: 'post',
    path: '/clients',
    leastRole: 'sender',
    body: z.strictObject({ code: clientCode, name: displayName }),
    status: 201,
    answer: client,
    problems: ['code-taken'],
    async handle({ body, acting }, { database }) {
      const added = await addClient(database, body, acting);
      if (added) return added;
      const { code, name } = await requireClient(database, body.code);
      throw new Problem('code-taken', `The code "${code}" already belongs to ${name}.`);
    },
  }),
  operation({
    id: 'listClients',
    summary: 'List the clients, by code',
    method: 'get',
    path: '/clients',
    leastRole: 'viewer',
    query: pageQuery(clientCode).extend({
      search: searchText.describe('Words that must all be in the code or the name.'),
      accounts: z.literal('none').optional().describe('Only clients without an account.'),
    }),
    status: 200,
    answer: z.object({ clients: z.array(listedClient), next }),
    async handle({ query }, { database }) {
      const { items, next } = await listClients(database, query);
      return { clients: items, next };
    },
  }),
  operation({
    id: 'getClient',
    summary: 'Get a client',
    method: 'get',
    path: '/clients/{code}',
    leastRole: 'viewer',
    params: byCode,
    status: 200,
    answer: client,
    problems: ['unknown-client'],
    handle: ({ params }, { database }) => requireClient(database, params.code),
  }),
  operation({
    id: 'renameClient',
    summary: "Change a client's name; its code never changes",
    method: 'post',
    path: '/clients/{code}/name',
    leastRole: 'sender',
    params: byCode,
    body: z.strictObject({ name: displayName }),
    status: 200,
    answer: client,
    problems: ['unknown-client'],
    handle: async ({ params: { code }, body, acting }, { database }) =>
      (await renameClient(database, { code, ...body }, acting)) ?? requireClient(database, code),
  }),
];
