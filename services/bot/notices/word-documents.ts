import { FormattedString } from '@grammyjs/parse-mode';
import { accountStanding } from '../../domain/directory/account-standing.ts';
import type { InboxEntry } from '../../domain/documents/inbox.ts';
import type { EventType } from '../../domain/journal/events.ts';
import type { Notice } from '../../domain/notices/lease-notices.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { documentList, withInboxButton } from '../inbox/document-list.ts';
import type { Reader } from '../reader.ts';
import type { WordedNotice } from './handler.ts';
import { NOTICE_WORDING } from './wording.ts';

const MAX_LISTED = 5;

export interface DocumentNews {
  notices: readonly Notice[];
  /** Those of the notices' documents that are still worth telling of, the most pressing first. */
  entries: readonly InboxEntry[];
  heading: string;
  remarks?: string[];
  /** What the journal says of each document once Telegram has taken the message, or refused it. */
  eventTypes: Record<'sent' | 'failed', EventType>;
}

/** One message about several documents. */
export async function wordDocuments(
  database: Database,
  reader: Reader,
  { notices, entries, heading, remarks = [], eventTypes }: DocumentNews,
): Promise<WordedNotice | undefined> {
  if (entries.length === 0) return undefined;
  const accountId = reader.account.id;
  const { clientCount } = await accountStanding(database, accountId);
  const { more, hint } = reader.words(NOTICE_WORDING);
  const list = documentList(reader, entries.slice(0, MAX_LISTED), { nameClients: clientCount > 1 });
  const paragraphs = [
    FormattedString.bold(heading),
    list.text,
    ...(entries.length > MAX_LISTED ? [more(entries.length - MAX_LISTED)] : []),
    ...remarks,
    hint,
  ];
  const clientOf = new Map<string | null, string | null>(
    entries.map(({ id, clientId }) => [id, clientId]),
  );
  return {
    message: {
      text: FormattedString.join(paragraphs, '\n\n'),
      keyboard: withInboxButton(reader, list.keyboard),
    },
    covers: notices.filter(({ documentId }) => clientOf.has(documentId)),
    eventOf: ({ documentId }, outcome) => ({
      type: outcome === 'blocked' ? 'blocked' : eventTypes[outcome],
      clientId: clientOf.get(documentId),
      accountId,
      documentId,
    }),
  };
}
