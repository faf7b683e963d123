import { z } from 'zod';
import { ACCOUNT_NUMBER } from '../../domain/directory/account-handle.ts';
import { NUMBER_MEANS } from '../../domain/directory/account-identity.ts';
import { boundAccount, listClientAccounts } from '../../domain/directory/client-accounts.ts';
import { unbindAccount } from '../../domain/directory/unbind.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byCode, next, pageQuery } from './fields.ts';
import { requireClient } from './lookups.ts';

const numberInUrl = z.string().regex(ACCOUNT_NUMBER, "expected an account's number");

export const accountOperations = [
  operation({
    id: 'listAccounts',
    summary: "List a client's accounts",
    method: 'get',
    path: '/clients/{code}/accounts',
    right: 'read',
    params: byCode,
    query: pageQuery(numberInUrl),
    status: 200,
    answer: z.object({ accounts: z.array(boundAccount), next }),
    problems: ['unknown-client'],
    async handle({ params, query, permit }, { database }) {
      const { id } = await requireClient(database, permit, params.code);
      const { items, next } = await listClientAccounts(database, permit, id, query);
      return { accounts: items, next };
    },
  }),
  operation({
    id: 'unbindAccount',
    summary:
      'Unbind an account from a client, revoke its links, and end its use of the open invitations',
    method: 'delete',
    path: '/clients/{code}/accounts/{account}',
    right: 'invite',
    params: byCode.extend({ account: numberInUrl.describe(NUMBER_MEANS) }),
    status: 204,
    problems: ['unknown-client', 'unknown-account'],
    async handle({ params, permit }, { database }) {
      const { id, code } = await requireClient(database, permit, params.code);
      const binding = { clientId: id, account: Number(params.account) };
      if (await unbindAccount(database, permit, binding)) return;
      throw new Problem('unknown-account', `Account ${params.account} is not bound to "${code}".`);
    },
  }),
];
