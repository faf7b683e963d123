import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { InlineKeyboard } from 'grammy';
import type { Message } from 'grammy/types';
import { accountStanding } from '../../domain/directory/account-standing.ts';
import { readInbox, type InboxQuery } from '../../domain/documents/inbox.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { HELP_WORDING } from '../help/wording.ts';
import { verbatim, type BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';
import { documentList, withInboxButton } from './document-list.ts';
import { writePageButton } from './page-button.ts';
import { INBOX_WORDING } from './wording.ts';

/** Text that finds nothing may be a question, whose writer must not wait for the office to answer. */
export function unanswered(reader: Reader, text: FormattedString | string): BotMessage {
  const nobodyReads = reader.words(HELP_WORDING).contact(reader.office.contact);
  return { text: fmt`${text}\n\n${nobodyReads}`, keyboard: withInboxButton(reader) };
}

/** One page of the inbox, of a search in it, or of one sending. */
export async function inboxMessage(
  db: Queries,
  reader: Reader,
  { query, sendingId, cursor }: Omit<InboxQuery, 'accountId'> = {},
): Promise<BotMessage> {
  const { account, office } = reader;
  const words = reader.words(INBOX_WORDING);
  const [{ clientCount, isStaff }, page] = await Promise.all([
    accountStanding(db, account.id),
    readInbox(db, { accountId: account.id, query, sendingId, cursor }),
  ]);
  const isSearch = query !== undefined;
  const heading = isSearch
    ? fmt`${FormattedString.bold(words.results)}: ${verbatim(query)}`
    : FormattedString.bold(words.myDocuments);

  if (page.entries.length === 0) {
    if (clientCount === 0 && !isStaff) return { text: words.unbound(office.name, office.contact) };
    if (sendingId) return { text: words.gone, keyboard: withInboxButton(reader) };
    return isSearch
      ? unanswered(reader, fmt`${heading}\n\n${words.nothingFound}`)
      : { text: fmt`${heading}\n\n${words.empty}` };
  }

  const { text, keyboard } = documentList(reader, page.groups, {
    nameClients: clientCount > 1,
    isOpened: sendingId !== undefined,
  });
  const list = isSearch ? 'find' : sendingId ? 'part' : 'list';
  const turns = [page.newer, page.older]
    .filter((cursor) => cursor !== undefined)
    .map((cursor) => InlineKeyboard.text(words[cursor.towards], writePageButton({ list, cursor })));
  if (turns.length > 0) keyboard.row(...turns);
  if (page.skip) keyboard.row().text(words.skip, writePageButton({ list, cursor: page.skip }));
  return {
    text: fmt`${heading}\n\n${text}\n\n${clientCount > 1 ? words.hintWithClients : words.hint}`,
    keyboard: list === 'list' ? keyboard : withInboxButton(reader, keyboard),
  };
}

/** The query in the heading of a page of results, which Telegram hands back with each tap. */
export function queryOf(message: Pick<Message, 'text' | 'entities'>): string | undefined {
  const heading = message.text?.split('\n', 1)[0] ?? '';
  const entity = message.entities?.find(({ type }) => type === 'code');
  return (entity && heading.slice(entity.offset, entity.offset + entity.length)) || undefined;
}
