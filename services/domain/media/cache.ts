import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { MediaPolicy } from './policy.ts';

const cachedFile = z.object({
  kind: z.enum(['video', 'audio', 'document']),
  fileId: z.string(),
  caption: z.string(),
});
/** A file that Telegram already has. */
export type CachedFile = z.output<typeof cachedFile>;

type Bounds = MediaPolicy['cache'];

export function findCached(db: Queries, key: string, bounds: Bounds): Promise<CachedFile | null> {
  return db.maybeOne(sql.type(cachedFile)`
    select kind, file_id, caption from media_cache
    where key = ${key} and created_at > now() - ${milliseconds(bounds.for)}
  `);
}

export async function touchCached(db: Queries, key: string): Promise<void> {
  await db.query(statement`update media_cache set used_at = now() where key = ${key}`);
}

/** Only that id: somebody else may have put a good one in its place already. */
export async function forgetCached(db: Queries, key: string, fileId: string): Promise<void> {
  await db.query(statement`delete from media_cache where key = ${key} and file_id = ${fileId}`);
}

export async function keepCached(
  db: Queries,
  key: string,
  { kind, fileId, caption }: CachedFile,
  bounds: Bounds,
): Promise<void> {
  await db.query(statement`
    insert into media_cache (key, kind, file_id, caption)
    values (${key}, ${kind}, ${fileId}, ${caption})
    on conflict (key) do update set
      kind = excluded.kind, file_id = excluded.file_id, caption = excluded.caption,
      created_at = now(), used_at = now()
  `);
  await trimCache(db, bounds);
}

export async function trimCache(db: Queries, bounds: Bounds): Promise<void> {
  await db.query(statement`
    delete from media_cache
    where created_at <= now() - ${milliseconds(bounds.for)}
      or used_at <= (select used_at from media_cache order by 1 desc offset ${bounds.entries} limit 1)
  `);
}
