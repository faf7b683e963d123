import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';

/**
 * Whether downloads are ending faster than 30 a second. Work that nobody waits for then leaves the
 * processor to them. A rush cannot last, because Telegram hands out links no faster than that.
 */
export function isDownloadRush(db: Queries): Promise<boolean> {
  return db.oneFirst(sql.prepared('download_rush', z.object({ isRush: z.boolean() }))`
    select exists (
      select from notices
      where kind = 'link-used' and settled_at is null and due_at = created_at
        and due_at > now() - interval '500 ms'
      offset 15
    ) as is_rush
  `);
}
