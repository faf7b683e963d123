import { z } from 'zod';
import { listPasskeys, passkeyRecord, removePasskey } from '../../domain/passkeys/passkeys.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byId } from './fields.ts';

export const passkeyOperations = [
  operation({
    id: 'listPasskeys',
    summary: "List a staff member's passkeys; only an admin and the member see any",
    method: 'get',
    path: '/staff/{id}/passkeys',
    right: 'read',
    params: byId,
    status: 200,
    answer: z.object({ passkeys: z.array(passkeyRecord) }),
    async handle({ params: { id }, permit }, { database }) {
      return { passkeys: [...(await listPasskeys(database, permit, id))] };
    },
  }),
  operation({
    id: 'removePasskey',
    summary: "Remove a passkey and end its sessions: one's own or, for an admin, anybody's",
    method: 'delete',
    path: '/passkeys/{id}',
    right: 'read',
    params: byId,
    status: 204,
    problems: ['unknown-passkey', 'last-passkey'],
    async handle({ params: { id }, permit }, { database }) {
      const outcome = await removePasskey(database, permit, id);
      if (outcome === 'removed') return;
      if (outcome === 'only-way-in') {
        throw new Problem('last-passkey', 'Add another passkey before removing this one.');
      }
      throw new Problem('unknown-passkey', `No passkey has the id ${id}.`);
    },
  }),
];
