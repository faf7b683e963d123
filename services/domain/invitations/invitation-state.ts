// Conditions on a row `i` of `invitations`.
import { sql, type FragmentSqlToken } from 'slonik';

/** Neither used nor cancelled. It may have run out, and can then still be renewed. */
export const IS_OUTSTANDING: FragmentSqlToken = sql.fragment`
  (i.used_at is null and i.cancelled_at is null)
`;

export const IS_OPEN: FragmentSqlToken = sql.fragment`(${IS_OUTSTANDING} and i.expires_at > now())`;
