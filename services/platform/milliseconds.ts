import { sql, type FragmentSqlToken } from 'slonik';

/** As an SQL interval. */
export function milliseconds(ms: number): FragmentSqlToken {
  return sql.fragment`(${ms}::float8 * interval '1 ms')`;
}
