import { readdir } from 'node:fs/promises';
import { Redis } from 'ioredis';
import { sql } from 'slonik';
import { buttons, controls } from '../../bot/telegram.ts';
import type { Chat } from '../../support/chat.ts';
import type { Lifetime } from '../../support/lifetime.ts';
import { startStack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';

const PATIENCE_MS = 90_000;

export const fileOf = (message: any) => message.video ?? message.audio;
export const cancelOf = (message: any): string | undefined =>
  buttons(message).find((button) => button.callback_data?.startsWith('cancel:'))?.callback_data;

export async function startRig(t: Lifetime, { workers = 1 } = {}) {
  const media = {
    perAccount: 2,
    queueDepth: { video: 4, music: 1 },
    maxSize: '60MB',
    cache: { entries: 3 },
    largeFiles: { total: '100MB' },
  };
  const stack = await startStack(t, { media: { workers }, policies: { media } });
  const redis = new Redis(stack.redisUrl, { maxRetriesPerRequest: null }).on('error', () => {});
  t.teardown(() => redis.disconnect());
  const until = <T>(probe: () => T, what: string) => waitFor(probe, what, PATIENCE_MS);
  const count = (table: string) =>
    stack.database.oneFirst(sql.unsafe`select count(*) from ${sql.identifier([table])}`);
  const isEmpty = async (name: string) => (await readdir(stack.spoolDir(name))).length === 0;

  /** Sends a text, and gives the means to follow what comes of it. */
  async function request(chat: Chat, text: string) {
    const before = (await chat.messages()).at(-1)?.message_id ?? 0;
    const [first] = (await chat.send(text)).messages;
    const messages = async () => (await chat.messages()).filter((m) => m.message_id > before);
    return {
      /** What the bot had said by the time the webhook answered. */
      first,
      messages,
      cancel: () => chat.tap(first.message_id, cancelOf(first)!),
      /** The last message, once no status is left. */
      end: (): Promise<any> =>
        until(async () => {
          const all = await messages();
          return !all.some(cancelOf) && all.at(-1);
        }, `the end of ${text}`),
    };
  }

  return {
    stack,
    redis,
    telegram: controls(stack),
    until,
    count,
    request,
    client: async (user = {}) => (await stack.boundClient(user)).chat,
    fetched: async (chat: Chat, path: string) => (await request(chat, stack.siteUrl(path))).end(),
    bytesOf: async ({ file_id }) =>
      Buffer.from(await (await fetch(`${stack.simulatorUrl}/files/${file_id}`)).arrayBuffer()),
    /** Resolves once no fetch and no file of one is left. */
    atRest: () =>
      until(
        async () =>
          (await count('media_fetches')) === 0 &&
          (await isEmpty('worker')) &&
          (await isEmpty('bot')),
        'empty spools',
      ),
  };
}

export type Rig = Awaited<ReturnType<typeof startRig>>;
