import type { MessageEntity } from 'grammy/types';

const LINK = /\bhttps?:\/\/[^\s<>"«»]*[^\s<>"«».,:;!?')]/;
const COMMAND = /(?<![\p{L}\p{N}_/<>])\/\w{1,64}(?:@\w{3,32})?(?![\p{L}\p{N}_/<>])/u;
const EITHER = new RegExp(`${LINK.source}|${COMMAND.source}`, 'giu');

/** The links and commands that Telegram marks in any text by itself. */
export function findEntities(text: string): MessageEntity[] {
  return Array.from(text.matchAll(EITHER), ({ 0: found, index }) => ({
    type: found.startsWith('/') ? 'bot_command' : 'url',
    offset: index,
    length: found.length,
  }));
}
