import { sql } from 'slonik';
import { IS_PAUSED } from './pause.ts';

/**
 * True from a restore until a week after the resume. That is the time to notice a wrong choice of
 * backup, so what the restore left behind, newer files and the replaced database, is kept.
 */
export const IS_FRESHLY_RESTORED = sql.fragment`(${IS_PAUSED} or exists (
  select from events where type = 'pause-lifted' and at > now() - interval '7 days'
))`;
