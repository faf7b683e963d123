import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

const sendingRow = z.object({
  id: z.string(),
  title: z.string().nullable(),
  /** It may have several lines. */
  note: z.string().nullable(),
  clientId: z.string(),
  clientName: z.string(),
  createdAt: z.date(),
  /** These two cover the documents that the account may have now, which is what a bundle holds. */
  documentCount: z.number(),
  sizeBytes: z.number(),
});
/** A sending as an account sees it. */
export type AccountSending = z.output<typeof sendingRow>;

/** Those of the sendings of which the account may have a document. Of others it learns nothing. */
export async function readAccountSendings(
  db: Queries,
  accountId: number,
  sendingIds: readonly string[],
): Promise<readonly AccountSending[]> {
  if (sendingIds.length === 0) return [];
  return db.any(sql.type(sendingRow)`
    select s.id, s.title, s.note, s.client_id, c.name as client_name, s.created_at,
      own.document_count, own.size_bytes
    from sendings s
    join bindings b on b.client_id = s.client_id and ${accountOwns(accountId, 'b')}
    join clients c on c.id = s.client_id
    cross join lateral (
      select count(*) as document_count, sum(size_bytes)::bigint as size_bytes
      from documents d where sending_id = s.id and is_open_to(${accountId}, d)
    ) own
    where s.id = any(${sql.array(sendingIds, 'uuid')}) and own.document_count > 0
  `);
}

/** The sending of a document of one of the account's clients. The document may be recalled by now. */
export async function findSendingOf(
  db: Queries,
  accountId: number,
  documentId: string,
): Promise<string | undefined> {
  const sendingId = await db.maybeOneFirst(sql.type(z.object({ sendingId: z.string() }))`
    select sending_id from documents d join bindings b using (client_id)
    where d.id = ${documentId} and ${accountOwns(accountId, 'b')} and is_chosen(b.account_id, chosen_ids)
  `);
  return sendingId ?? undefined;
}

export interface SendingGroup<Entry> {
  /** Null for a fetched video or track, which nobody sent. */
  sending: AccountSending | null;
  entries: Entry[];
}

/** Puts documents under their sendings, in the order in which each sending first appears. */
export async function groupBySending<Entry extends { id: string; sendingId: string | null }>(
  db: Queries,
  accountId: number,
  entries: readonly Entry[],
): Promise<SendingGroup<Entry>[]> {
  const sendingIds = [...new Set(entries.flatMap(({ sendingId }) => sendingId ?? []))];
  const sendings = await readAccountSendings(db, accountId, sendingIds);
  const byId = new Map(sendings.map((sending) => [sending.id, sending]));
  return [...Map.groupBy(entries, ({ id, sendingId }) => sendingId ?? id)].map(([id, own]) => ({
    sending: byId.get(id) ?? null,
    entries: own,
  }));
}
