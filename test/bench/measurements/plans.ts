import { hash } from 'node:crypto';
import { sql } from 'slonik';
import { clientsOfOffice, diceOf, LAYOUTS, monthOf } from '../../domain/matching/offices.ts';
import { percentile, type Report, type Row } from '../report.ts';
import type { Rig } from '../rig.ts';
import { timeRuns } from '../time-runs.ts';

const RUNS = 3;

/** A dry run of the largest batch in each generated layout, with no name or pattern saved yet. */
export async function plans({ stack, quick }: Rig): Promise<Report> {
  const [count, size] = quick ? [500, 1_000] : [5_000, 10_000];
  const dice = diceOf(Date.now() % 1_000);
  const clients = clientsOfOffice(count, 'mixed', dice);
  await stack.database.query(sql.unsafe`
    insert into clients (code, name)
    select * from jsonb_to_recordset(${sql.jsonb(clients)}) as made (code text, name text)
  `);

  const rows: Row[] = [];
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    const files = monthOf(clients, layout, size, dice).map(({ path }, number) => ({
      path,
      size: 1,
      sha256: hash('sha256', String(number)),
    }));
    const timesMs = await timeRuns(RUNS, async () => {
      const { status, body } = await stack.api.post('/batch-plans', { files });
      if (status !== 200) throw new Error(body.detail);
    });
    rows.push({
      work: `A plan, ${name}, p50, ms`,
      talon: percentile(timesMs, 50),
      goal: { atMost: 2_000 },
    });
  }
  return { rows, notes: [`Plans: ${size} files for ${count} clients.`] };
}
