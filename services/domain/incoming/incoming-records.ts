import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches, reachesPage } from '../access/reach.ts';
import { accountIdentity, IDENTITY_COLUMNS } from '../directory/account-identity.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';

export const SCAN_STATES = [
  'not-scanned',
  'waiting',
  'clean',
  'found',
  'failed',
  'released',
] as const;
export type ScanState = (typeof SCAN_STATES)[number];

/** Whether staff may download a file in this state. */
export const isReleased = (scan: ScanState): boolean =>
  scan === 'not-scanned' || scan === 'clean' || scan === 'released';

/** A client's file as staff see it. */
export const incomingRecord = z.object({
  id: z.guid(),
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  name: z.string().describe('As its sender gave it. It is not safe to use as a path.'),
  size: z.int().describe('In bytes.'),
  sha256: z.string().describe('In hex.'),
  note: z.string().nullable(),
  from: accountIdentity,
  request: z.guid().nullable(),
  item: z.guid().nullable().describe("The request's item that it answers."),
  itemName: z.string().nullable(),
  receivedAt: z.date(),
  openedAt: z.date().nullable().describe('The first download. Until then it can be taken back.'),
  doneAt: z.date().nullable(),
  scan: z
    .enum(SCAN_STATES)
    .describe(
      '`not-scanned`: no scanner is set. It cannot be downloaded while `waiting`, `found` or ' +
        '`failed`. `released`: an admin has overruled the scanner.',
    ),
  finding: z.string().nullable().describe('What the scanner found, or why it failed.'),
});
export type IncomingRecord = z.output<typeof incomingRecord>;

/** Where incoming files are read. */
export interface Desk {
  database: Database;
  hasScanner: boolean;
}

export interface IncomingFilter {
  ids?: readonly string[] | undefined;
  clientId?: string | undefined;
  requestId?: string | undefined;
  /** `new` is what is not done. */
  state?: 'new' | 'done' | undefined;
  order?: 'newest' | 'oldest' | undefined;
}

function conditionsOf({ ids, clientId, requestId, state }: IncomingFilter): FragmentSqlToken[] {
  return [
    sql.fragment`f.removed_by is null`,
    ids && sql.fragment`f.document_id = any(${sql.array(ids, 'uuid')})`,
    clientId && sql.fragment`f.client_id = ${clientId}`,
    requestId &&
      sql.fragment`f.item_id = any(array(select id from request_items where sending_id = ${requestId}))`,
    state === 'new' && sql.fragment`f.done_at is null`,
    state === 'done' && sql.fragment`f.done_at is not null`,
  ].flatMap((condition) => condition || []);
}

/** Leaves out what was taken back or deleted. */
export async function listIncoming(
  { database, hasScanner }: Desk,
  reader: Principal,
  filter: IncomingFilter,
  { after, limit }: PageQuery,
): Promise<Page<IncomingRecord>> {
  const [beyond, direction] =
    filter.order === 'oldest'
      ? [sql.fragment`>`, sql.fragment`asc`]
      : [sql.fragment`<`, sql.fragment`desc`];
  const conditions = conditionsOf(filter);
  if (after) conditions.push(sql.fragment`f.number ${beyond} ${after}`);
  const firstFew = sql.fragment`order by f.number ${direction} limit ${limit + 1}`;
  const page = reachesPage(
    reader,
    {
      clientColumn: 'f.client_id',
      perClient: !filter.ids && !filter.clientId && !filter.requestId,
    },
    (isOwn) => sql.fragment`
      select f.number from incoming_files f
      where ${isOwn} and ${sql.join(conditions, sql.fragment` and `)}
        and (select deleted_at is null from documents where id = f.document_id)
      ${firstFew}
    `,
  );
  const rows = await database.any(sql.type(incomingRecord.extend({ number: z.int() }))`
    select f.number, d.id, c.code as client, c.name as client_name, d.name, d.size_bytes as size,
      encode(d.sha256, 'hex') as sha256, f.note, f.received_at, f.opened_at, f.done_at, f.finding,
      (select to_json(sender) from (select ${IDENTITY_COLUMNS}) sender) as from,
      i.sending_id as request, i.id as item, i.name as item_name,
      coalesce(f.scan, ${hasScanner ? 'waiting' : 'not-scanned'}) as scan
    from incoming_files f
    join documents d on d.id = f.document_id
    join clients c on c.id = f.client_id
    join accounts a on a.id = f.account_id
    left join request_items i on i.id = f.item_id
    where ${reaches(reader, 'f.client_id')} and f.number = any(array(select f.number from ${page} f ${firstFew}))
    ${firstFew}
  `);
  return pageOf(rows, limit, ({ number }) => number);
}

export async function findIncoming(
  desk: Desk,
  reader: Principal,
  id: string,
): Promise<IncomingRecord | undefined> {
  return (await listIncoming(desk, reader, { ids: [id] }, { limit: 1 })).items[0];
}
