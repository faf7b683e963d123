import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reachesDocument, reachesPage } from '../access/reach.ts';
import { NUMBER_MEANS } from '../directory/account-identity.ts';
import { IS_UNDELIVERED } from '../links/storage/undelivered.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { actorName } from './actor-name.ts';
import type { EventType } from './events.ts';

const name = z.string().nullable();

const commonFacts = z.object({
  id: z.int(),
  type: z.string(),
  at: z.date(),
  client: z.string().nullable().describe("The client's code."),
  account: z.int().nullable().describe(NUMBER_MEANS),
  document: z.guid().nullable().describe('Or an incoming file.'),
  reference: z.string().nullable().describe("The document's reference, as it is today."),
  item: z.guid().nullable().describe("A request's item. The event then has `request` too."),
  link: z.int().nullable(),
  attempt: z.guid().nullable(),
  tokenPrefix: z.string().nullable().describe("The start of the token's hash."),
  policyHash: z.string().nullable(),
  actor: z.string().nullable().describe('`key:<id>`, `staff:<id>` or `host`.'),
  address: z.string().nullable(),
  userAgent: z.string().nullable(),
  bytes: z.int().nullable(),
  reason: z.string().nullable(),
  undelivered: z.boolean().describe('Whether Telegram did not accept the message with its link.'),
  names: z
    .object({
      client: name,
      account: name,
      document: name,
      incoming: name.describe("An incoming file's, or an item's."),
      actor: name,
      subject: name.describe('The staff member or API key that the event is about.'),
    })
    .describe('As they are today: the journal itself keeps only ids.'),
});

/** Some types carry further members, such as `expiresAt` and `previousLink`. */
export const journalEvent = commonFacts.loose();
export type JournalEvent = z.output<typeof journalEvent>;

const eventRow = commonFacts.extend({ details: z.record(z.string(), z.unknown()).nullable() });

export interface JournalFilter {
  ids?: readonly number[];
  documentId?: string | undefined;
  clientId?: string | undefined;
  type?: EventType | undefined;
  /** `office` leaves out the links to fetched media, which belong to no client. */
  scope?: 'all' | 'office';
  order?: 'oldest' | 'newest';
  /** The highest id to give. */
  upToId?: number | undefined;
}

/** To a limited principal, the journal has the events of its clients and no other. */
export async function readJournal(
  database: Queries,
  reader: Principal,
  { ids, documentId, clientId, type, scope = 'all', order = 'oldest', upToId }: JournalFilter,
  { after, limit }: PageQuery,
): Promise<Page<JournalEvent>> {
  const [beyond, direction] =
    order === 'oldest'
      ? [sql.fragment`>`, sql.fragment`asc`]
      : [sql.fragment`<`, sql.fragment`desc`];
  const conditions = [sql.fragment`true`];
  if (after) conditions.push(sql.fragment`e.id ${beyond} ${after}`);
  if (upToId !== undefined) conditions.push(sql.fragment`e.id <= ${upToId}`);
  if (scope === 'office' && !reader.clientIds) {
    conditions.push(
      sql.fragment`(e.client_id is not null or e.document_id is null or e.reason = 'no-right')`,
    );
  }
  if (ids) conditions.push(sql.fragment`e.id = any(${sql.array(ids, 'int8')})`);
  if (documentId) conditions.push(sql.fragment`e.document_id = ${documentId}`);
  if (clientId) conditions.push(sql.fragment`e.client_id = ${clientId}`);
  if (type) conditions.push(sql.fragment`e.type = ${type}`);
  const firstFew = sql.fragment`order by e.id ${direction} limit ${limit + 1}`;
  const perClient = !ids && !documentId && !clientId && !type;
  const page = reachesPage(
    reader,
    { clientColumn: 'e.client_id', perClient },
    (isOwn) => sql.fragment`
    select e.id from events e where ${isOwn} and ${sql.join(conditions, sql.fragment` and `)} ${firstFew}
  `,
  );
  const rows = await database.any(sql.type(eventRow)`
    select
      e.id, e.type, e.at, c.code as client, a.number as account,
      case when e.details -> 'request' is null then e.document_id end as document,
      case when e.details -> 'request' is not null then e.document_id end as item,
      (
        select reference from documents d where id = e.document_id and ${reachesDocument(reader, 'd')}
      ) as reference,
      e.link_id as link, e.attempt_id as attempt, e.token_prefix, e.policy_hash, e.actor,
      host(e.address) as address, e.user_agent, e.bytes, e.reason, e.details,
      coalesce((select ${IS_UNDELIVERED} from links where id = e.link_id), false) as undelivered,
      json_build_object(
        'client', c.name,
        'account', a.name,
        'document', (
          select name from documents d where id = e.document_id and ${reachesDocument(reader, 'd')}
        ),
        'incoming', coalesce(
          (select name from documents where id = e.document_id and kind = 'incoming'),
          (select name from request_items where id = e.document_id)
        ),
        'actor', ${actorName(sql.fragment`e.actor`)},
        'subject', coalesce(
          (select name from staff where id = (e.details ->> 'staffId')::uuid),
          (select name from api_keys where id = (e.details ->> 'keyId')::uuid)
        )
      ) as names
    from events e
    left join clients c on c.id = e.client_id
    left join accounts a on a.id = e.account_id
    where e.id = any(array(select e.id from ${page} e ${firstFew}))
    ${firstFew}
  `);
  const events = rows.map(({ details, ...facts }) => ({ ...details, ...facts }));
  return pageOf(events, limit, ({ id }) => id);
}
