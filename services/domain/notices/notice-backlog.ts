import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';

const backlogRow = z.object({ owed: z.number(), oldestSeconds: z.number() });

export function noticeBacklog(db: Queries): Promise<z.output<typeof backlogRow>> {
  return db.one(sql.type(backlogRow)`
    select
      count(*) as owed,
      coalesce(extract(epoch from now() - min(created_at)), 0)::float8 as oldest_seconds
    from notices
    where settled_at is null
  `);
}
