import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { actorName } from '../journal/actor-name.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { holdClient } from './hold-client.ts';

export const callNote = z.object({
  id: z.int(),
  // An erasure finds the stored answers of repeatable requests by this.
  client: z.string().describe("The client's code."),
  note: z.string(),
  at: z.date(),
  by: z.string().describe('`key:<id>` or `staff:<id>`.'),
  byName: z.string().nullable(),
});
export type CallNote = z.output<typeof callNote>;

const notes = (reader: Principal): FragmentSqlToken => sql.fragment`
  select n.id, c.code as client, n.note, n.created_at as at, n.created_by as by,
    ${actorName(sql.fragment`n.created_by`)} as by_name
  from call_notes n join clients c on c.id = n.client_id
  where ${reaches(reader, 'c.id')}
`;

/** Newest first. */
export async function listCallNotes(
  db: Queries,
  reader: Principal,
  clientId: string,
  { after, limit }: PageQuery,
): Promise<Page<CallNote>> {
  const earlier = after ? sql.fragment`n.id < ${after}` : sql.fragment`true`;
  const rows = await db.any(sql.type(callNote)`
    ${notes(reader)} and c.id = ${clientId} and ${earlier} order by n.id desc limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ id }) => id);
}

/** Gives each row the latest call to its client. */
export async function withLastCalls<Row extends { client: string }>(
  db: Queries,
  reader: Principal,
  rows: readonly Row[],
): Promise<(Row & { lastCall: CallNote | null })[]> {
  const codes = rows.map(({ client }) => client);
  const latest = await db.any(sql.type(callNote)`
    ${notes(reader)} and n.id = any(array(
      select (select max(id) from call_notes where client_id = own.id) from clients own
      where code = any(${sql.array(codes, 'text')}) and ${reaches(reader, 'own.id')}
    ))
  `);
  const byClient = new Map(latest.map((call) => [call.client, call]));
  return rows.map((row) => ({ ...row, lastCall: byClient.get(row.client) ?? null }));
}

/** The same words again within a minute are one call. Null if the client is gone or out of reach. */
export function noteCall(
  database: Database,
  asked: Permit<'follow-up'>,
  clientId: string,
  note: string,
): Promise<CallNote | null> {
  return commitAs(database, asked, async (tx, permit) => {
    if (!(await holdClient(tx, permit, clientId))) return null;
    const repeated = await tx.maybeOne(sql.type(callNote)`
      ${notes(permit)} and c.id = ${clientId} and n.created_by = ${permit.actor} and n.note = ${note}
        and n.created_at > now() - interval '1 minute'
      limit 1
    `);
    if (repeated) return repeated;
    const callId = await tx.oneFirst(sql.type(z.object({ id: z.int() }))`
      insert into call_notes (client_id, note, created_by)
      values (${clientId}, ${note}, ${permit.actor}) returning id
    `);
    await recordEvents(tx, [{ type: 'call-noted', clientId, ...permit.acting }]);
    return tx.one(sql.type(callNote)`${notes(permit)} and n.id = ${callId}`);
  });
}
