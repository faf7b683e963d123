import type { Queries } from '../../platform/postgres/database.ts';
import { accountStanding } from '../directory/account-standing.ts';
import type { MediaPolicy } from './policy.ts';

export async function mayFetch(
  db: Queries,
  accountId: number,
  { who }: MediaPolicy,
): Promise<boolean> {
  if (who !== 'bound') return who === 'everyone';
  const { clientCount, isStaff } = await accountStanding(db, accountId);
  return clientCount > 0 || isStaff;
}
