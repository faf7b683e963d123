import { randomInt } from 'node:crypto';
import { execaNode } from 'execa';
import { keeperCommand } from '../../../infra/docker/keeper-command.ts';
import { packagePath } from '../../../services/platform/package-path.ts';
import { call, createApi } from '../../support/api.ts';
import { createChat } from '../../support/chat.ts';
import { addDocument, tapForLink } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';
import { BOT, PUBLIC_URL, TELEGRAM_URL } from '../rig/layout.ts';
import { docker } from './docker.ts';

/** Runs one of the keeper's host commands, as `talon` does. */
export const inKeeper = (
  program: Parameters<typeof keeperCommand>[0],
  args: string[] = [],
  apiKey = '',
) => docker(keeperCommand(program, ...args).slice(1), { env: { TALON_API_KEY: apiKey } });

export const webhookInfo = async () =>
  (await call(`${TELEGRAM_URL}/bot${BOT.token}/getWebhookInfo`)).body.result;

/** How often anybody has called `setWebhook`. */
export const webhookSets = async (): Promise<number> =>
  (await call(`${TELEGRAM_URL}/calls?method=setWebhook`)).body.length;

/** Staff with a new admin key, and a new client whose account is bound: all from outside the VPS. */
export async function openOffice() {
  const apiKey = (await inKeeper('first-key', ['Deploy test'])).trim();
  const api = createApi(PUBLIC_URL, apiKey);
  const code = `client-${randomInt(1e9)}`;
  await api.post('/clients', { code, name: 'Example Trading' });
  async function bindAccount() {
    const chat = createChat(TELEGRAM_URL, randomInt(5e9, 6e9));
    const invitation = await api.post(`/clients/${code}/invitations`);
    if (invitation.status !== 201) throw new Error(JSON.stringify(invitation.body));
    const { status } = await chat.send(`/start ${invitation.body.code}`);
    if (status !== 200) throw new Error(`The webhook answered ${status} to an invitation`);
    return chat;
  }
  const chat = await bindAccount();

  const add = (size?: number) => addDocument({ api } as Stack, code, size);
  const linkTo = async ({ id }: { id: string }) => (await tapForLink(chat, `doc:${id}`)).url;
  return {
    async talon(...args: string[]) {
      const env = { TALON_URL: PUBLIC_URL, TALON_API_KEY: apiKey };
      const main = packagePath('services/cli/main.ts');
      return (await execaNode(main, args, { env, timeout: 600_000 })).stdout;
    },
    api,
    apiKey,
    chat,
    bindAccount,
    add,
    linkTo,
    /** A new document with a fresh link. */
    async linked(size?: number) {
      const document = await add(size);
      return { document, url: await linkTo(document) };
    },
  };
}
