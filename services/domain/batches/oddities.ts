import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import type { PlannedFile } from './plan.ts';

export const oddity = z.object({
  kind: z.enum(['nothing', 'few', 'many']),
  client: z.string(),
  clientName: z.string(),
  files: z.int().describe('How many it gets in this plan, or has had in the last 20 days.'),
  usual: z.int().describe('How many a month it had in the three months before those.'),
});
export type Oddity = z.output<typeof oddity>;

const history = oddity.omit({ kind: true, files: true }).extend({ recent: z.int() });

/** A regular client had documents in at least two of the three months before this one's. */
function readRegulars(
  db: Queries,
  reader: Principal,
): Promise<readonly z.output<typeof history>[]> {
  return db.any(sql.type(history)`
    select c.code as client, c.name as client_name, had.*
    from (
      select client_id, count(*) filter (where month < 0) as recent,
        round(count(*) filter (where month >= 0)::numeric
          / count(distinct month) filter (where month >= 0))::int as usual
      from documents d,
        floor((date_part('epoch', now() - created_at) / 86400 - 20) / 30) as month
      where created_at > now() - interval '110 days' and ${reachesDocument(reader, 'd')}
      group by client_id
      having count(distinct month) filter (where month >= 0) >= 2
    ) had
    join clients c on c.id = had.client_id
    order by c.folded_code
  `);
}

/** What is odd in a plan against its clients' last months. It stops nothing. */
export async function findOddities(
  db: Queries,
  reader: Principal,
  files: readonly PlannedFile[],
): Promise<Oddity[]> {
  const regulars = await readRegulars(db, reader);
  const byClient = Map.groupBy(files, ({ client }) => client);
  // A batch for a few clients is no month's end, and leaves nobody out.
  const isMonthEnd =
    regulars.filter(({ client }) => byClient.has(client)).length * 2 >= regulars.length;
  return regulars.flatMap(({ recent, ...regular }) => {
    const { client, usual } = regular;
    const going = byClient.get(client)?.filter(({ verdict }) => verdict === 'send').length ?? 0;
    if (going >= Math.max(3 * usual, usual + 5)) return { ...regular, kind: 'many', files: going };
    const files = Math.max(going + recent, byClient.get(client)?.length ?? 0);
    if (!isMonthEnd || files * 3 > usual) return [];
    return { ...regular, kind: files === 0 ? 'nothing' : 'few', files };
  });
}
