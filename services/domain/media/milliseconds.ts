import { sql, type FragmentSqlToken } from 'slonik';

export function milliseconds(ms: number): FragmentSqlToken {
  return sql.fragment`(${ms}::float8 * interval '1 ms')`;
}
