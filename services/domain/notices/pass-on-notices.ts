import { sql } from 'slonik';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Notice } from './lease-notices.ts';

/**
 * For notices to staff that their member did not get, before they are settled. Talon may learn
 * only by writing that a client's own member has blocked the bot, and the news must not end there.
 */
export async function passOnNotices(db: Queries, missed: readonly Notice[]): Promise<void> {
  if (missed.length === 0) return;
  const ids = missed.map(({ id }) => id);
  await db.query(sql.unsafe`select pass_on_notices(${sql.array(ids, 'int8')})`);
}
