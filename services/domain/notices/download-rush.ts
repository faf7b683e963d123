import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';

/**
 * Whether downloads are ending faster than 30 a second. Work that nobody waits for then leaves the
 * processor to them. A rush cannot last, because Telegram hands out links no faster than that.
 *
 * The rate may be over any number of the latest downloads from 10 to 100, so a rush is noticed at
 * once and outlasts a short stall. Their notices count even when sent, or a bot that kept up with
 * them would never notice it.
 */
export function isDownloadRush(db: Queries): Promise<boolean> {
  return db.oneFirst(sql.prepared('download_rush', z.object({ isRush: z.boolean() }))`
    select exists (
      select from (
        select created_at, row_number() over (order by id desc) as place
        from (select id, kind, created_at from notices order by id desc limit 100) as latest
        -- After the clock is set back, notices from its future must not make a lasting rush.
        where kind = 'link-used' and created_at <= clock_timestamp()
      ) as downloads
      where place >= 10 and created_at > now() - place * interval '1 s' / 30
    ) as is_rush
  `);
}
