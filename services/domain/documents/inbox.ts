import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountMayHave, accountOwns } from '../access/account-rights.ts';
import { groupBySending, type SendingGroup } from '../sendings/account-sendings.ts';
import { cursorPast, timeOf, type Cursor } from './inbox-cursor.ts';
import { searchPatterns } from './search-patterns.ts';

export type { Cursor };

export const PAGE_SIZE = 8;

const entryRow = z.object({
  id: z.string(),
  name: z.string(),
  sizeBytes: z.number(),
  createdAt: z.date(),
  clientId: z.string().nullable(),
  clientName: z.string().nullable(),
  sendingId: z.string().nullable(),
});
/** A document as an account sees it in a list. */
export type InboxEntry = z.output<typeof entryRow>;

const pageRow = entryRow.extend({ createdMicros: z.number(), downloaded: z.boolean() });
export type PageEntry = z.output<typeof pageRow>;

export interface InboxPage {
  /** Newest first. */
  entries: PageEntry[];
  /** The same entries, under their sendings. A long sending heads each page that it is on. */
  groups: SendingGroup<PageEntry>[];
  newer?: Cursor;
  older?: Cursor;
  /** Set if the page ends in a long sending. It leads to the first older document of another. */
  skip?: Cursor;
}

export interface InboxQuery {
  accountId: number;
  /**
   * Every word of it must be somewhere in the document's name or its sending's title. If the account
   * has several clients, it may instead begin a word of the client's name.
   */
  query?: string;
  /** Only the documents of this sending. */
  sendingId?: string;
  cursor?: Cursor;
  /** In place of `PAGE_SIZE`, which suits a chat message. */
  pageSize?: number;
}

export async function readInbox(db: Queries, request: InboxQuery): Promise<InboxPage> {
  const { cursor, pageSize = PAGE_SIZE } = request;
  const rows = await readBeyondCursor(db, request);
  const more = rows.length > pageSize;
  const backwards = cursor?.towards === 'newer';
  // Back at the top, or all that lay this way was recalled: show a whole first page.
  if (cursor && (backwards ? !more : rows.length === 0)) {
    return readInbox(db, { ...request, cursor: undefined });
  }
  const entries = rows.slice(0, pageSize);
  if (backwards) entries.reverse();
  const beyond = (towards: Cursor['towards'], index: number): Cursor => {
    const { createdMicros, id } = entries.at(index)!;
    return { towards, createdMicros, id };
  };
  const groups = await groupBySending(db, request.accountId, entries);
  const older = more || backwards ? beyond('older', -1) : undefined;
  const last = groups.at(-1)?.sending;
  const isLong = last && last.documentCount > 2 * PAGE_SIZE && !request.query && !request.sendingId;
  return {
    entries,
    groups,
    newer: cursor && beyond('newer', 0),
    older,
    skip: older && isLong ? await cursorPast(db, request.accountId, last.id, older) : undefined,
  };
}

async function readBeyondCursor(
  db: Queries,
  { accountId, query = '', sendingId, cursor, pageSize = PAGE_SIZE }: InboxQuery,
): Promise<readonly PageEntry[]> {
  const [beyond, direction] =
    cursor?.towards === 'newer'
      ? [sql.fragment`>`, sql.fragment`asc`]
      : [sql.fragment`<`, sql.fragment`desc`];
  const conditions = [sql.fragment`is_open_to(${accountId}, d)`];
  if (sendingId) conditions.push(sql.fragment`sending_id = ${sendingId}`);
  for (const pattern of await searchPatterns(db, query)) {
    const atWordStart = pattern.replace(/^% ?/, '% ');
    conditions.push(sql.fragment`(
      owner.form like ${atWordStart} or search_name like ${pattern} or sending_id in (
        select s.id from bindings b join sendings s using (client_id)
        where ${accountOwns(accountId, 'b')} and s.search_title like ${pattern}
      )
    )`);
  }
  if (cursor) {
    conditions.push(
      sql.fragment`(created_at, id) ${beyond} (${timeOf(cursor)}, ${cursor.id}::uuid)`,
    );
  }
  const firstFew = sql.fragment`order by created_at ${direction}, id ${direction} limit ${pageSize + 1}`;
  const wanted = sql.fragment`${sql.join(conditions, sql.fragment` and `)} ${firstFew}`;
  // Client by client, so that each one's index yields a page and no more. `rights` would sort them all.
  return db.any(sql.type(pageRow)`
    with owners as materialized (
      select c.id as client, case when count(*) over () > 1 then search_form(c.name) end as form
      from bindings b join clients c on c.id = b.client_id
      where ${accountOwns(accountId, 'b')}
    ),
    page as (
      select d.* from owners owner, lateral (
        select id, created_at from documents d where client_id = owner.client and ${wanted}
      ) d
      union all
      (
        select id, created_at from documents d, (select null as form) owner
        where account_id = ${accountId} and ${wanted}
      )
      ${firstFew}
    )
    select
      d.id, d.name, d.size_bytes, d.created_at, d.client_id, c.name as client_name, d.sending_id,
      (extract(epoch from d.created_at) * 1000000)::bigint as created_micros,
      (
        select bool_or(sent_at is not null) from link_documents part join links on links.id = part.link_id
        where part.document_id = d.id and part.account_id = ${accountId}
      ) is true as downloaded
    from page
    join documents d using (id)
    left join clients c on c.id = d.client_id
    order by d.created_at ${direction}, d.id ${direction}
  `);
}

/** Those of the documents that the account may still have, newest first. */
export function readEntries(
  db: Queries,
  accountId: number,
  documentIds: readonly string[],
): Promise<readonly InboxEntry[]> {
  return db.any(sql.type(entryRow)`
    select d.id, d.name, d.size_bytes, d.created_at, d.client_id, c.name as client_name, d.sending_id
    from documents d
    left join clients c on c.id = d.client_id
    where d.id = any(${sql.array(documentIds, 'uuid')})
      and ${accountMayHave(accountId, 'd.id')}
    order by d.created_at desc, d.id desc
  `);
}

/** Those of the account's documents that are corrected versions of others. */
export async function findCorrections(
  db: Queries,
  accountId: number,
  ids: readonly string[],
): Promise<Set<string>> {
  return new Set(
    await db.anyFirst(sql.type(z.object({ id: z.string() }))`
      select superseded_by as id from documents d
      where superseded_by = any(${sql.array(ids, 'uuid')})
        and is_chosen(${accountId}, d.chosen_ids) and ${accountMayHave(accountId, 'd.superseded_by')}
    `),
  );
}
