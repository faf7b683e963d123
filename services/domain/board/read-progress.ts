import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { matches, startOfDay, type BoardFilter } from './board-filter.ts';
import { IS_DOCUMENT, refreshBoard } from './refresh-board.ts';
import { stage, STAGES, type StageCounts } from './stages.ts';

const TIMELINE_STEPS = 48;

const point = z.object({ at: z.date(), collected: z.int() });

export const progress = z.object({
  counts: z.record(stage, z.int()),
  timeline: z
    .array(point)
    .describe(
      'For a batch: how many of its standing documents had been collected, at ' +
        'even steps from its release to the last of them. Empty before the first.',
    ),
});
export type Progress = z.output<typeof progress>;

/** Over all clients, whole days come from `board_counts`, and only the two ends from the rows. */
function partialCounts(reader: Principal, filter: BoardFilter): FragmentSqlToken {
  const { from, to, timeZone } = filter;
  const rows = sql.fragment`
    select stage, 1 as count from board b where ${reaches(reader, 'b.client_id')} and ${matches(filter)}
  `;
  const { clientId, batch, documentId, sendingId, stage } = filter;
  if (reader.clientIds || clientId || batch || documentId || sendingId || stage) return rows;
  const first = from
    ? sql.fragment`date_trunc('day', ${startOfDay(from, timeZone)}, 'UTC') + interval '24 hours'`
    : sql.fragment`timestamptz '-infinity'`;
  const end = to
    ? sql.fragment`date_trunc('day', ${startOfDay(to, timeZone, 1)}, 'UTC')`
    : sql.fragment`timestamptz 'infinity'`;
  return sql.fragment`
    select stage, count from board_counts where day >= ${first} and day < ${end}
    union all ${rows} and created_at < ${first}
    union all ${rows} and created_at >= greatest(${first}, ${end})
  `;
}

export async function readProgress(
  db: Queries,
  reader: Principal,
  filter: BoardFilter,
): Promise<Progress> {
  await refreshBoard(db);
  const rows = await db.any(sql.type(z.object({ stage, count: z.int() }))`
    select stage, sum(count)::bigint as count from (${partialCounts(reader, filter)}) parts
    where ${IS_DOCUMENT} group by stage
  `);
  const counts = Object.fromEntries(STAGES.map((each) => [each, 0])) as StageCounts;
  for (const row of rows) counts[row.stage] = row.count;
  return { counts, timeline: filter.batch ? [...(await readTimeline(db, reader, filter))] : [] };
}

function readTimeline(
  db: Queries,
  reader: Principal,
  filter: BoardFilter,
): Promise<readonly z.output<typeof point>[]> {
  return db.any(sql.type(point)`
    with
      collected as (
        select created_at, coalesce(collected_at, stage_at) as collected_at from board b
        where ${reaches(reader, 'b.client_id')} and ${matches(filter)}
          and stage in ('paper', 'sent', 'confirmed')
      ),
      span as (select min(created_at) as first, max(collected_at) as last from collected),
      gains as (
        select count(*), ceil(${TIMELINE_STEPS}::int * (
          greatest(date_part('epoch', collected_at - first), 0)
            / greatest(date_part('epoch', last - first), 1e-6)
        ))::int as step
        from collected, span group by step
      )
    select first + (last - first) * (step::float8 / ${TIMELINE_STEPS}) as at,
      coalesce(sum(count) over (order by step), 0)::bigint as collected
    from span, generate_series(0, ${TIMELINE_STEPS}::int) step left join gains using (step)
    where last is not null
    order by step
  `);
}
