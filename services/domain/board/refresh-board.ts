import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { ITEM_STAGES } from './stages.ts';

const CHANGES_AT_ONCE = 2_000;
/** A reader waits no longer than this for a backlog, and then sees the board a moment behind. */
const MAX_ROUNDS = 5;

/** A condition on `board b`, spelt as its partial indexes are. */
export const IS_OUTSTANDING = sql.fragment`b.stage <= 'spent'`;

/** Of the same row, or of one of `board_counts`. By the stage, because the board's indexes have that. */
export const IS_DOCUMENT = sql.fragment`stage not in (${sql.join(ITEM_STAGES.map(sql.literalValue), sql.fragment`, `)})`;

/** Brings the stored stages up to date, and returns whether they are. */
export async function refreshBoard(db: Queries): Promise<boolean> {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const taken = await db.oneFirst(sql.type(z.object({ taken: z.number() }))`
      select refresh_board(${CHANGES_AT_ONCE}) as taken
    `);
    if (taken === 0) return true;
  }
  return false;
}
