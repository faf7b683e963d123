import { z } from 'zod';
import {
  apiKey,
  createApiKey,
  listApiKeys,
  revokeApiKey,
} from '../../domain/directory/api-keys.ts';
import { role } from '../../domain/directory/roles.ts';
import { displayName } from '../../domain/plain-name.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byId, next, pageQuery, uuid } from './fields.ts';

export const keyOperations = [
  operation({
    id: 'createKey',
    summary: 'Create an API key',
    method: 'post',
    path: '/keys',
    leastRole: 'admin',
    body: z.strictObject({ name: displayName, role: role.default('sender') }),
    status: 201,
    answersSecret: true,
    answer: apiKey.extend({ key: z.string().describe('Shown only here.') }),
    handle: ({ body, acting }, { database }) => createApiKey(database, { ...body, ...acting }),
  }),
  operation({
    id: 'listKeys',
    summary: 'List the API keys, revoked ones too',
    method: 'get',
    path: '/keys',
    leastRole: 'admin',
    query: pageQuery(uuid),
    status: 200,
    answer: z.object({ keys: z.array(apiKey), next }),
    async handle({ query }, { database }) {
      const { items, next } = await listApiKeys(database, query);
      return { keys: items, next };
    },
  }),
  operation({
    id: 'revokeKey',
    summary: 'Revoke an API key',
    method: 'delete',
    path: '/keys/{id}',
    leastRole: 'admin',
    params: byId,
    status: 204,
    problems: ['unknown-key', 'last-admin-key'],
    async handle({ params: { id }, acting }, { database }) {
      const outcome = await revokeApiKey(database, id, acting);
      if (outcome === 'unknown') throw new Problem('unknown-key', `No API key has the id ${id}.`);
      if (outcome === 'last-admin') {
        throw new Problem('last-admin-key', 'The last admin key stays until there is another.');
      }
    },
  }),
];
