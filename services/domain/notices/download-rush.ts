import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';

/**
 * Whether downloads are ending faster than 30 a second. Work that nobody waits for then leaves the
 * processor to them. A rush cannot last, because Telegram hands out links no faster than that.
 */
export function isDownloadRush(db: Queries): Promise<boolean> {
  // Sent notices count too. Otherwise a bot that kept up with them would never notice the rush.
  return db.oneFirst(sql.prepared('download_rush', z.object({ isRush: z.boolean() }))`
    select exists (
      select from (select kind, created_at from notices order by id desc limit 100) as latest
      where kind = 'link-used' and created_at > now() - interval '1 s'
      offset 30
    ) as is_rush
  `);
}
