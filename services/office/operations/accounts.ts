import { z } from 'zod';
import {
  boundAccount,
  listClientAccounts,
  unbindAccount,
} from '../../domain/directory/client-accounts.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { requireClient } from './clients.ts';
import { byCode, next, pageQuery, serialNumber } from './fields.ts';

export const accountOperations = [
  operation({
    id: 'listAccounts',
    summary: "List a client's Telegram accounts",
    method: 'get',
    path: '/clients/{code}/accounts',
    leastRole: 'viewer',
    params: byCode,
    query: pageQuery(serialNumber),
    status: 200,
    answer: z.object({ accounts: z.array(boundAccount), next }),
    problems: ['unknown-client'],
    async handle({ params, query }, { database }) {
      const { id } = await requireClient(database, params.code);
      const { items, next } = await listClientAccounts(database, id, query);
      return { accounts: items, next };
    },
  }),
  operation({
    id: 'unbindAccount',
    summary: "Unbind an account from a client, and revoke its links to that client's documents",
    method: 'delete',
    path: '/clients/{code}/accounts/{account}',
    leastRole: 'sender',
    params: byCode.extend({ account: serialNumber.describe('The Telegram user id.') }),
    status: 204,
    problems: ['unknown-client', 'unknown-account'],
    async handle({ params, acting }, { database }) {
      const { id, code } = await requireClient(database, params.code);
      const binding = { clientId: id, telegramId: Number(params.account) };
      if (await unbindAccount(database, binding, acting)) return;
      throw new Problem('unknown-account', `Account ${params.account} is not bound to "${code}".`);
    },
  }),
];
