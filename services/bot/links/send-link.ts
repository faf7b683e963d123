import type { Api } from 'grammy';
import { settleMessage } from '../../domain/links/issuing/issue-link.ts';
import type { Link } from '../../domain/links/link.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { sendMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { linkMessage } from './link-messages.ts';

/** Sends a link that was just issued, and records whether its message arrived. */
export async function sendLink(
  { database, api, publicUrl }: { database: Queries; api: Api; publicUrl: string },
  reader: Reader,
  { link, token }: { link: Link; token: string },
): Promise<void> {
  const message = linkMessage(reader, link, `${publicUrl}/d/${token}`);
  let messageId: number | null = null;
  try {
    messageId = (await sendMessage(api, reader.account.telegramId, message)).message_id;
  } finally {
    await settleMessage(database, link.id, messageId);
  }
}
