import type { Api } from 'grammy';
import { LRUCache } from 'lru-cache';
import { settleMessage } from '../../domain/links/issuing/issue-link.ts';
import type { Link } from '../../domain/links/link.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { sendMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { linkMessage } from './link-messages.ts';

/**
 * By link id, the tokens whose messages Telegram did not take. Telegram delivers the tap again and
 * again while it fails, and each try sends the same link. They stay in this process's memory.
 */
export type UnsentTokens = LRUCache<number, string>;

export const createUnsentTokens = (): UnsentTokens =>
  new LRUCache({ max: 10_000, ttl: 10 * 60_000, ttlAutopurge: true, noUpdateTTL: true });

interface SendingParts {
  database: Queries;
  api: Api;
  publicUrl: string;
  unsent?: UnsentTokens;
}

/** Sends a link that was just issued, and records whether its message arrived. */
export async function sendLink(
  { database, api, publicUrl, unsent }: SendingParts,
  reader: Reader,
  { link, token }: { link: Link; token: string },
): Promise<void> {
  const message = linkMessage(reader, link, `${publicUrl}/d/${token}`);
  let messageId: number | null = null;
  try {
    messageId = (await sendMessage(api, reader.account.telegramId, message)).message_id;
  } finally {
    if (messageId === null) unsent?.set(link.id, token);
    else unsent?.delete(link.id);
    await settleMessage(database, link.id, messageId);
  }
}
