import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { column, reaches } from '../access/reach.ts';
import { startOfDay } from '../board/board-filter.ts';
import { recordEvents } from '../journal/events.ts';
import { pageOf, type Page, type PageQuery } from '../page.ts';
import { holdClient } from './hold-client.ts';
import type { RemindersPolicy } from './policy.ts';

export const putOff = z.object({
  client: z.string().describe("The client's code."),
  clientName: z.string(),
  until: z.string().describe("The date, in the office's zone, on which reminders begin again."),
});
export type PutOff = z.output<typeof putOff>;

/** The date until which the client in a column is put off, or null. */
export const putOffUntil = (clientColumn: string): FragmentSqlToken => sql.fragment`(
  select to_char(until, 'YYYY-MM-DD') from put_offs
  where put_offs.client_id = ${column(clientColumn)} and ends_at > now()
)`;

export const isPutOff = (clientColumn: string): FragmentSqlToken =>
  sql.fragment`(${column(clientColumn)} in (select client_id from put_offs where ends_at > now()))`;

/** Those in force, by client code. */
export async function listPutOffs(
  db: Queries,
  reader: Principal,
  { after = '', limit }: PageQuery,
): Promise<Page<PutOff>> {
  const rows = await db.any(sql.type(putOff.extend({ foldedCode: z.string() }))`
    select c.code as client, c.folded_code, c.name as client_name, ${putOffUntil('c.id')} as until
    from clients c
    where ${reaches(reader, 'c.id')} and ${isPutOff('c.id')} and c.folded_code > ${after}
    order by c.folded_code limit ${limit + 1}
  `);
  return pageOf(rows, limit, ({ foldedCode }) => foldedCode);
}

/** Replaces any earlier date. False if the client is gone or out of reach. */
export function putClientOff(
  database: Database,
  asked: Permit<'follow-up'>,
  clientId: string,
  terms: { until: string; timeZone: string; policy: RemindersPolicy },
): Promise<boolean> {
  const { until, timeZone, policy } = terms;
  return commitAs(database, asked, async (tx, permit) => {
    if (!(await holdClient(tx, permit, clientId))) return false;
    // Put-offs that follow each other add up, so that the second does not take back the time which
    // the first gave to the client's documents.
    const { rowCount } = await tx.query(statement`
      insert into put_offs as old (client_id, until, ends_at)
      values (${clientId}, ${until}::date, ${startOfDay(until, timeZone)})
      on conflict (client_id) do update
      set until = excluded.until, ends_at = excluded.ends_at, began_at = case
        when old.ends_at > now() - ${milliseconds(policy.giveUpAfter)}
          then now() - (least(old.ends_at, now()) - old.began_at)
        else now()
      end
      where old.ends_at <> excluded.ends_at
    `);
    if (rowCount > 0) {
      await recordEvents(tx, [{ type: 'put-off', clientId, details: { until }, ...permit.acting }]);
    }
    return true;
  });
}

/** Changes nothing unless the client is put off. */
export function undoPutOff(
  database: Database,
  asked: Permit<'follow-up'>,
  clientId: string,
): Promise<void> {
  return commitAs(database, asked, async (tx, permit) => {
    if (!(await holdClient(tx, permit, clientId))) return;
    const { rowCount } = await tx.query(statement`
      update put_offs set ends_at = now() where client_id = ${clientId} and ends_at > clock_timestamp()
    `);
    if (rowCount === 0) return;
    await recordEvents(tx, [{ type: 'put-off-undone', clientId, ...permit.acting }]);
  });
}
