import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';

export const QUALITIES = [360, 480, 720, 1080] as const;

const preferences = z.object({
  quality: z.int(),
  keep: z.enum(['video', 'audio']),
  captions: z.boolean(),
});
/** What an account chose in `/settings`. */
export type Preferences = z.output<typeof preferences>;

const DEFAULTS: Preferences = { quality: 720, keep: 'video', captions: true };

export async function readPreferences(db: Queries, accountId: number): Promise<Preferences> {
  const chosen = await db.maybeOne(sql.type(preferences)`
    select quality, keep, captions from media_settings where account_id = ${accountId}
  `);
  return chosen ?? DEFAULTS;
}

export async function changePreferences(
  db: Queries,
  accountId: number,
  change: Partial<Preferences>,
): Promise<void> {
  const first = { ...DEFAULTS, ...change };
  await db.query(statement`
    insert into media_settings as old (account_id, quality, keep, captions)
    values (${accountId}, ${first.quality}, ${first.keep}, ${first.captions})
    on conflict (account_id) do update set
      quality = coalesce(${change.quality ?? null}, old.quality),
      keep = coalesce(${change.keep ?? null}, old.keep),
      captions = coalesce(${change.captions ?? null}, old.captions)
  `);
}
