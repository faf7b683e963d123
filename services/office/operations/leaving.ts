import { z } from 'zod';
import { grants, readGrants, type Grants } from '../../domain/access/grants.ts';
import { leave } from '../../domain/access/leaving.ts';
import { keyActor, memberActor, type Permit } from '../../domain/access/principal.ts';
import { accountNumber } from '../../domain/directory/account-identity.ts';
import { clientCode } from '../../domain/directory/clients.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { unknownKey, unknownStaff } from '../refusal-problems.ts';
import { byId, MAX_LIST_BYTES, MAX_LIST_ITEMS, uuid } from './fields.ts';
import { requireClientIds } from './lookups.ts';

type Admin = Permit<'manage-access'>;
type Leaver = { kind: 'member' | 'key'; id: string };

const listOf = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item).max(MAX_LIST_ITEMS).default([]);

const alsoEnding = z.strictObject({
  keys: listOf(uuid).describe('Keys to revoke in the same commit.'),
  staff: listOf(uuid).describe('Members to remove in it.'),
  accounts: listOf(z.strictObject({ client: clientCode, account: accountNumber })).describe(
    'Accounts to unbind in it.',
  ),
  successor: uuid.optional().describe('The member who takes over the clients of those removed.'),
});
type AlsoEnding = z.output<typeof alsoEnding>;
const NOTHING_ELSE: AlsoEnding = { keys: [], staff: [], accounts: [] };

async function grantsOf(database: Database, permit: Admin, { kind, id }: Leaver): Promise<Grants> {
  const [actor, unknown] = kind === 'key' ? [keyActor, unknownKey] : [memberActor, unknownStaff];
  const found = await readGrants(database, permit, actor(id));
  if (!found) throw unknown(id);
  return found;
}

/** An id that is not among its grants is a slip, which must not pass for a removal. */
function requireGranted(given: Grants, { keys, staff, accounts }: AlsoEnding): void {
  const pair = ({ client, account }: AlsoEnding['accounts'][number]): string =>
    `${account} of ${client.toLowerCase()}`;
  const known = new Set([...given.keys, ...given.staff].map(({ id }) => id)).union(
    new Set(given.accounts.map(pair)),
  );
  const stranger = [...keys, ...staff, ...accounts.map(pair)].find((each) => !known.has(each));
  if (stranger === undefined) return;
  throw new Problem(
    'not-granted',
    `${stranger} is not, or no longer, among its grants. Nothing was changed.`,
  );
}

async function end(
  database: Database,
  permit: Admin,
  leaver: Leaver,
  also: AlsoEnding,
): Promise<Grants> {
  const given = await grantsOf(database, permit, leaver);
  requireGranted(given, also);
  const codes = also.accounts.map(({ client }) => client);
  const clientIds = await requireClientIds(database, permit, codes);
  await leave(database, permit, {
    staffIds: leaver.kind === 'member' ? [leaver.id, ...also.staff] : also.staff,
    keyIds: leaver.kind === 'key' ? [leaver.id, ...also.keys] : also.keys,
    bindings: also.accounts.map(({ account }, place) => ({
      clientId: clientIds[place]!,
      account,
    })),
    successorId: also.successor,
  });
  return given;
}

const reading = { method: 'get', right: 'manage-access', params: byId, status: 200 } as const;
const ending = {
  method: 'post',
  right: 'manage-access',
  params: byId,
  body: alsoEnding.default(NOTHING_ELSE),
  maxBodyBytes: MAX_LIST_BYTES,
  status: 200,
  answer: grants.describe('What is left of its grants.'),
} as const;
const ENDING_PROBLEMS = ['unknown-staff', 'not-granted', 'last-admin', 'last-admin-key'] as const;

export const leavingOperations = [
  operation({
    ...reading,
    id: 'getStaffGrants',
    summary: 'List the keys, members and accounts that a member let in, even after their removal',
    path: '/staff/{id}/grants',
    answer: grants,
    problems: ['unknown-staff'],
    handle: ({ params: { id }, permit }, { database }) =>
      grantsOf(database, permit, { kind: 'member', id }),
  }),
  operation({
    ...reading,
    id: 'getKeyGrants',
    summary: 'List the keys, members and accounts that a key let in, even once it is revoked',
    path: '/keys/{id}/grants',
    answer: grants,
    problems: ['unknown-key'],
    handle: ({ params: { id }, permit }, { database }) =>
      grantsOf(database, permit, { kind: 'key', id }),
  }),
  operation({
    id: 'removeStaff',
    summary:
      'Remove a staff member, with their sessions and open invitations, and keep their grants',
    method: 'delete',
    path: '/staff/{id}',
    right: 'manage-access',
    params: byId,
    status: 204,
    problems: ['unknown-staff', 'last-admin'],
    async handle({ params: { id }, permit }, { database }) {
      const { hasLeft } = await end(database, permit, { kind: 'member', id }, NOTHING_ELSE);
      if (hasLeft) throw unknownStaff(id);
    },
  }),
  operation({
    id: 'revokeKey',
    summary: 'Revoke an API key, with its open invitations, and keep its grants',
    method: 'delete',
    path: '/keys/{id}',
    right: 'manage-access',
    params: byId,
    status: 204,
    problems: ['unknown-key', 'last-admin-key'],
    async handle({ params: { id }, permit }, { database }) {
      await end(database, permit, { kind: 'key', id }, NOTHING_ELSE);
    },
  }),
  operation({
    ...ending,
    id: 'removeStaffAndGrants',
    summary: 'Remove a staff member, if they are not yet, and the chosen ones of their grants',
    path: '/staff/{id}/removal',
    problems: [...ENDING_PROBLEMS],
    async handle({ params: { id }, body, permit }, { database }) {
      await end(database, permit, { kind: 'member', id }, body);
      return grantsOf(database, permit, { kind: 'member', id });
    },
  }),
  operation({
    ...ending,
    id: 'revokeKeyAndGrants',
    summary: 'Revoke an API key, if it is not yet, and end the chosen ones of its grants',
    path: '/keys/{id}/revocation',
    problems: ['unknown-key', ...ENDING_PROBLEMS],
    async handle({ params: { id }, body, permit }, { database }) {
      await end(database, permit, { kind: 'key', id }, body);
      return grantsOf(database, permit, { kind: 'key', id });
    },
  }),
];
