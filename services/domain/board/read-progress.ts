import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres.ts';
import { matches, type BoardFilter } from './board-filter.ts';
import { refreshBoard } from './refresh-board.ts';
import { stage, STAGES, type StageCounts } from './stages.ts';

const TIMELINE_STEPS = 48;

const point = z.object({ at: z.date(), collected: z.int() });

export const progress = z.object({
  counts: z.record(stage, z.int()),
  timeline: z
    .array(point)
    .describe(
      'For a batch: how many of its standing documents had been handed over or confirmed, at ' +
        'even steps from its release to the last of them. Empty before the first.',
    ),
});
export type Progress = z.output<typeof progress>;

export async function readProgress(db: Queries, filter: BoardFilter): Promise<Progress> {
  await refreshBoard(db);
  const rows = await db.any(sql.type(z.object({ stage, count: z.int() }))`
    select stage, count(*) from board b where ${matches(filter)} group by stage
  `);
  const counts = Object.fromEntries(STAGES.map((each) => [each, 0])) as StageCounts;
  for (const row of rows) counts[row.stage] = row.count;
  return { counts, timeline: filter.batch ? [...(await readTimeline(db, filter))] : [] };
}

function readTimeline(
  db: Queries,
  filter: BoardFilter,
): Promise<readonly z.output<typeof point>[]> {
  return db.any(sql.type(point)`
    with
      collected as (
        select created_at, collected_at from board b
        where ${matches(filter)} and stage in ('sent', 'confirmed')
      ),
      steps as (
        select last - (last - first) * (step::float8 / ${TIMELINE_STEPS}) as at
        from (select min(created_at) as first, max(collected_at) as last from collected) span,
          generate_series(0, ${TIMELINE_STEPS}::int) step
        where last is not null
      )
    select at, (select count(*) from collected where collected_at <= at) as collected
    from steps order by at
  `);
}
