import { signIn, type Member } from '../../support/console.ts';
import type { Stack } from '../../support/stack.ts';
import type { Fixtures } from './fixtures.ts';

/** A column of the tables. Staff have a key, a session and a Telegram account, all alike. */
export interface Caller {
  column: string;
  isLimited: boolean;
  key?: { id: string; key: string };
  member?: Member;
  telegramId?: number;
}

export const keyActor = ({ key }: Caller) => key && `key:${key.id}`;
export const memberActor = ({ member }: Caller) => member && `staff:${member.staff.id}`;

/** `clients` is null for the whole office. */
export async function hireCaller(
  stack: Stack,
  make: Fixtures,
  role: string,
  clients: string[] | null,
): Promise<Caller> {
  const member = await signIn(stack, role, make.unique('Colleague '));
  await make.post(`/staff/${member.staff.id}/clients`, { clients });
  const telegramId = make.newTelegramId();
  const { code } = await make.post(`/staff/${member.staff.id}/invitations`);
  await stack.chat(telegramId).send(`/start ${code}`);
  const key = await make.key({ role, clients });
  return { column: clients ? `${role}*` : role, isLimited: !!clients, key, member, telegramId };
}
