import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { may, type Principal } from '../access/principal.ts';
import { reachesDocument, reachesSending } from '../access/reach.ts';
import { matchingClientIds } from '../directory/search-clients.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { matchingSendingIds } from '../sendings/sending-records.ts';
import { hasReferenceLike } from './reference.ts';
import { searchPatterns } from './search-patterns.ts';

/** A client's document as staff see it. */
export const documentRecord = z.object({
  id: z.guid(),
  client: z.string().describe("The client's code."),
  sending: z
    .guid()
    .nullable()
    .describe(
      'The sending that it belongs to. Null only for a send-only key that did not open it.',
    ),
  name: z.string(),
  reference: z.string().nullable().describe("Its sender's own id for it."),
  mediaType: z.string(),
  size: z.int().describe('In bytes.'),
  sha256: z.string().describe('In hex.'),
  accounts: z
    .array(z.int())
    .nullable()
    .describe("The numbers of the accounts that it is for. Null is all of the client's accounts."),
  createdAt: z.date(),
  recalledAt: z.date().nullable(),
  deletedAt: z.date().nullable().describe('When retention deleted its file.'),
  supersededBy: z.guid().nullable().describe('The corrected version, for which it was recalled.'),
  replaces: z
    .guid()
    .nullable()
    .describe('The version that it superseded. That one stays recalled, even if this one is.'),
  signs: z.guid().nullable().describe('The document whose detached signature it is.'),
  signatures: z
    .array(z.object({ id: z.guid(), name: z.string(), recalled: z.boolean() }))
    .describe('Its detached signatures. They have its accounts, and are recalled with it.'),
});
export type DocumentRecord = z.output<typeof documentRecord>;

export const listedDocument = documentRecord.extend({
  clientName: z.string(),
  sendingTitle: z.string().nullable(),
});

/** Only such a word gains from `documents_by_trigram`, which the collation "C" asks for. */
const HAS_TRIGRAM = /[\p{L}\p{N}]{3}/u;

/** Of a document `d`. */
const chosenNumbers = sql.fragment`
  case when d.chosen_ids is not null then to_json(array(
    select number from accounts
    where id = any(d.chosen_ids) and number is not null order by 1
  )) end
`;

/** Of a document `d`. A send-only key's upload may have been gathered into a sending of staff's. */
const sendingFor = (reader: Principal): FragmentSqlToken =>
  may(reader, 'read')
    ? sql.fragment`d.sending_id`
    : sql.fragment`(select id from sendings s where id = d.sending_id and ${reachesSending(reader, 's')})`;

const records = (reader: Principal): FragmentSqlToken => sql.fragment`
  select
    d.id, c.code as client, c.name as client_name, d.name, d.reference, d.media_type, d.size_bytes as size,
    encode(d.sha256, 'hex') as sha256, d.created_at, d.deleted_at, d.superseded_by,
    nullif(d.recalled_at, d.deleted_at) as recalled_at,
    ${may(reader, 'read') ? chosenNumbers : null} as accounts,
    d.signs, ${sendingFor(reader)} as sending,
    (select title from sendings where id = d.sending_id) as sending_title,
    (
      select id from documents old where superseded_by = d.id and ${reachesDocument(reader, 'old')}
      order by created_at desc limit 1
    ) as replaces,
    to_json(array(
      select json_build_object(
        'id', id, 'name', name, 'recalled', nullif(recalled_at, deleted_at) is not null
      )
      from documents signature where signs = d.id and ${reachesDocument(reader, 'signature')}
      order by created_at, id
    )) as signatures
  from documents d
  join clients c on c.id = d.client_id
  where ${reachesDocument(reader, 'd')}
`;

export function findDocumentRecord(
  database: Queries,
  reader: Principal,
  id: string,
): Promise<DocumentRecord | null> {
  return database.maybeOne(sql.type(documentRecord)`${records(reader)} and d.id = ${id}`);
}

interface DocumentFilter {
  clientId?: string | undefined;
  sendingId?: string | undefined;
  reference?: string | undefined;
  search?: string | undefined;
}

/** A condition on a document `d`: each word is somewhere about it, or the whole is its reference. */
async function matchesSearch(
  database: Queries,
  reader: Principal,
  search: string,
): Promise<FragmentSqlToken> {
  const conditions = [];
  for (const pattern of await searchPatterns(database, search)) {
    // Found beforehand, so that the planner knows how many documents these clients have.
    const clientIds = sql.array([...(await matchingClientIds(database, reader, pattern))], 'uuid');
    const name = HAS_TRIGRAM.test(pattern)
      ? sql.fragment`d.search_name collate "C"`
      : sql.fragment`d.search_name`;
    const places = [
      sql.fragment`${name} like ${pattern}`,
      sql.fragment`d.client_id = any(${clientIds})`,
    ];
    // Only if there are any, since the index by time lacks this column.
    const sendingIds = await matchingSendingIds(database, reader, pattern);
    if (sendingIds.length > 0) {
      places.push(sql.fragment`d.sending_id = any(${sql.array(sendingIds, 'uuid')})`);
    }
    conditions.push(sql.fragment`(${sql.join(places, sql.fragment` or `)})`);
  }
  const hasWords = sql.join(conditions, sql.fragment` and `);
  const hasReference = hasReferenceLike(search.normalize('NFC'));
  // Likewise only if there are any.
  const isReference = await database.exists(
    sql.unsafe`select from documents d where ${hasReference} and ${reachesDocument(reader, 'd')}`,
  );
  return sql.fragment`(${hasWords} or ${isReference ? hasReference : sql.fragment`false`})`;
}

/** Newest first, recalled ones too. */
export async function listDocumentRecords(
  database: Queries,
  reader: Principal,
  { clientId, sendingId, reference, search = '' }: DocumentFilter,
  { after, limit }: PageQuery,
): Promise<Page<z.output<typeof listedDocument>>> {
  const conditions = [sql.fragment`true`];
  if (clientId) conditions.push(sql.fragment`d.client_id = ${clientId}`);
  if (sendingId) conditions.push(sql.fragment`d.sending_id = ${sendingId}`);
  if (reference) {
    conditions.push(sql.fragment`${hasReferenceLike(reference)} and d.reference = ${reference}`);
  }
  if (search.trim()) conditions.push(await matchesSearch(database, reader, search.trim()));
  if (after) {
    conditions.push(sql.fragment`
      (d.created_at, d.id) < (
        select created_at, id from documents last
        where id = ${after} and ${reachesDocument(reader, 'last')}
      )
    `);
  }
  const rows = await database.any(sql.type(listedDocument)`
    ${records(reader)} and d.id = any(array(
      select d.id from documents d
      where ${reachesDocument(reader, 'd')} and ${sql.join(conditions, sql.fragment` and `)}
      order by d.created_at desc, d.id desc
      limit ${limit + 1}
    ))
    order by d.created_at desc, d.id desc
  `);
  return pageOf(rows, limit, ({ id }) => id);
}
