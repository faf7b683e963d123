import { z } from 'zod';
import { apiKey, createApiKey, listApiKeys } from '../../domain/access/api-keys.ts';
import { confirmHeld } from '../../domain/access/holds.ts';
import { keyRole } from '../../domain/access/roles.ts';
import { displayName } from '../../domain/plain-name.ts';
import { operation } from '../operation.ts';
import { unknownKey } from '../refusal-problems.ts';
import { byId, clientLimits, MAX_LIST_BYTES, next, pageQuery, uuid } from './fields.ts';
import { requireClientIds } from './lookups.ts';

export const keyOperations = [
  operation({
    id: 'createKey',
    summary: 'Create an API key',
    method: 'post',
    path: '/keys',
    right: 'manage-access',
    body: z.strictObject({
      name: displayName,
      role: keyRole.default('sender'),
      clients: clientLimits.default(null),
    }),
    maxBodyBytes: MAX_LIST_BYTES,
    status: 201,
    answersSecret: true,
    answer: apiKey.extend({ key: z.string().describe('Shown only here.') }),
    problems: ['unknown-client'],
    async handle({ body: { clients, ...key }, permit }, { database }) {
      const clientIds = clients && (await requireClientIds(database, permit, clients));
      return createApiKey(database, permit, { ...key, clientIds });
    },
  }),
  operation({
    id: 'listKeys',
    summary: 'List the API keys, revoked ones too',
    method: 'get',
    path: '/keys',
    right: 'manage-access',
    query: pageQuery(uuid),
    status: 200,
    answer: z.object({ keys: z.array(apiKey), next }),
    async handle({ query, permit }, { database }) {
      const { items, next } = await listApiKeys(database, permit, query);
      return { keys: items, next };
    },
  }),
  operation({
    id: 'confirmKey',
    summary: 'Let an API key that is held since a restore work again',
    method: 'post',
    path: '/keys/{id}/confirmation',
    right: 'manage-access',
    params: byId,
    status: 204,
    problems: ['unknown-key'],
    async handle({ params: { id }, permit }, { database }) {
      if (!(await confirmHeld(database, permit, { kind: 'key', id }))) throw unknownKey(id);
    },
  }),
];
