// What a notice or a reminder says, for any channel to word.
import type { Queries } from '../../platform/postgres/database.ts';
import { accountStanding } from '../directory/account-standing.ts';
import { findCorrections, readEntries, type InboxEntry } from '../documents/inbox.ts';
import type { EventType, NewEvent } from '../journal/events.ts';
import { stillToRemindOf } from '../reminders/chase.ts';
import { groupBySending, type AccountSending } from '../sendings/account-sendings.ts';
import type { Notice } from './lease-notices.ts';
import type { NoticesPolicy } from './policy.ts';
import type { Outcome } from './settle-notices.ts';

export interface NewsDocument {
  id: string;
  /** Null if the office keeps names out of notices. */
  name: string | null;
  sizeBytes: number;
  createdAt: Date;
  /** It replaces a version that the account could have. Never set in a reminder. */
  corrected: boolean;
}

/** Its title and note are null if the office keeps names out of notices. */
export interface SendingNews extends AccountSending {
  /** Those to tell of: corrections, then the rest as sent. A late addition or a reminder has fewer than `documentCount`. */
  documents: NewsDocument[];
}

export interface DocumentNews {
  /** Those with corrections first, then the newest. Never empty. */
  sendings: SendingNews[];
  documentCount: number;
  correctionCount: number;
  namesHidden: boolean;
  /** The account serves several clients, so each sending must say whose it is. */
  nameClients: boolean;
  /** The notices that this news answers. The others have nothing left to tell. */
  covers: Notice[];
  eventOf: (notice: Notice, outcome: Exclude<Outcome, 'dropped'>) => NewEvent;
}

export interface NewsRequest {
  kind: 'document' | 'reminder';
  accountId: number;
  notices: readonly Notice[];
  policy: Pick<NoticesPolicy, 'hideNames'>;
}

export const NEWS_EVENTS = {
  document: { sent: 'notified', failed: 'notice-refused', blocked: 'blocked' },
  reminder: { sent: 'reminded', failed: 'reminder-refused', blocked: 'blocked' },
} satisfies Record<NewsRequest['kind'], Record<string, EventType>>;

type Told = InboxEntry & Pick<NewsDocument, 'corrected'>;

/** A batch's documents are all made at one instant, and go by name, as in a bundle. */
const inOrderTold = (a: Told, b: Told): number =>
  +b.corrected - +a.corrected || +a.createdAt - +b.createdAt || (a.name < b.name ? -1 : 1);

/** Of the notices' documents or items. A reminder leaves out those that are no longer outstanding. */
export async function idsToTellOf(
  db: Queries,
  kind: NewsRequest['kind'],
  notices: readonly Notice[],
): Promise<readonly string[]> {
  const ids = notices.flatMap(({ documentId }) => documentId ?? []);
  return kind === 'reminder' ? stillToRemindOf(db, ids) : ids;
}

/**
 * Leaves out what the account has lost while the notices waited and, from a reminder, what has been
 * collected or put off. Undefined if nothing is left. Hidden names are absent, so no channel can show them.
 */
export async function readDocumentNews(
  db: Queries,
  { kind, accountId, notices, policy: { hideNames } }: NewsRequest,
): Promise<DocumentNews | undefined> {
  const isReminder = kind === 'reminder';
  const ids = await idsToTellOf(db, kind, notices);
  const entries = await readEntries(db, accountId, ids);
  const corrections = isReminder ? new Set<string>() : await findCorrections(db, accountId, ids);
  const pressing = entries
    .map((entry) => ({ ...entry, corrected: corrections.has(entry.id) }))
    .sort((a, b) => Number(b.corrected) - Number(a.corrected));

  const sendings: SendingNews[] = [];
  const clientOf = new Map<string | null, string>();
  for (const { sending, entries: own } of await groupBySending(db, accountId, pressing)) {
    if (!sending) continue;
    const documents = own.sort(inOrderTold).map(({ id, name, sizeBytes, createdAt, corrected }) => {
      clientOf.set(id, sending.clientId);
      return { id, name: hideNames ? null : name, sizeBytes, createdAt, corrected };
    });
    sendings.push({ ...sending, ...(hideNames && { title: null, note: null }), documents });
  }
  if (sendings.length === 0) return undefined;

  return {
    sendings,
    documentCount: clientOf.size,
    correctionCount: [...corrections].filter((id) => clientOf.has(id)).length,
    namesHidden: hideNames,
    nameClients: (await accountStanding(db, accountId)).clientCount > 1,
    covers: notices.filter(({ documentId }) => clientOf.has(documentId)),
    eventOf: ({ documentId }, outcome) => ({
      type: NEWS_EVENTS[kind][outcome],
      clientId: clientOf.get(documentId),
      accountId,
      documentId,
    }),
  };
}
