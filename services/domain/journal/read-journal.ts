import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres.ts';
import { pageOf, type Page, type PageRequest } from '../page.ts';
import type { EventType } from './events.ts';

const commonFacts = z.object({
  id: z.int(),
  type: z.string(),
  at: z.date(),
  client: z.string().nullable().describe("The client's code."),
  account: z.int().nullable().describe('The Telegram user id.'),
  document: z.guid().nullable(),
  link: z.int().nullable(),
  attempt: z.guid().nullable(),
  tokenPrefix: z.string().nullable().describe("The start of the token's hash."),
  policyHash: z.string().nullable(),
  actor: z.string().nullable().describe('`key:<id>`, `staff:<id>` or `host`.'),
  address: z.string().nullable(),
  userAgent: z.string().nullable(),
  bytes: z.int().nullable(),
  reason: z.string().nullable(),
});

/** Some types carry further members, such as `expiresAt` and `previousLink`. */
export const journalEvent = commonFacts.loose();
export type JournalEvent = z.output<typeof journalEvent>;

const eventRow = commonFacts.extend({ details: z.record(z.string(), z.unknown()).nullable() });

export interface JournalFilter {
  documentId?: string | undefined;
  clientId?: string | undefined;
  type?: EventType | undefined;
}

/** Oldest first. */
export async function readJournal(
  database: Queries,
  { documentId, clientId, type }: JournalFilter,
  { after = '0', limit }: PageRequest,
): Promise<Page<JournalEvent>> {
  const conditions = [sql.fragment`e.id > ${after}`];
  if (documentId) conditions.push(sql.fragment`e.document_id = ${documentId}`);
  if (clientId) conditions.push(sql.fragment`e.client_id = ${clientId}`);
  if (type) conditions.push(sql.fragment`e.type = ${type}`);
  const rows = await database.any(sql.type(eventRow)`
    select
      e.id, e.type, e.at, c.code as client, a.telegram_id as account, e.document_id as document,
      e.link_id as link, e.attempt_id as attempt, e.token_prefix, e.policy_hash, e.actor,
      host(e.address) as address, e.user_agent, e.bytes, e.reason, e.details
    from events e
    left join clients c on c.id = e.client_id
    left join accounts a on a.id = e.account_id
    where ${sql.join(conditions, sql.fragment` and `)}
    order by e.id
    limit ${limit + 1}
  `);
  const events = rows.map(({ details, ...facts }) => ({ ...details, ...facts }));
  return pageOf(events, limit, ({ id }) => id);
}
