import { sql, type FragmentSqlToken } from 'slonik';

/**
 * An array for a prepared statement. Postgres plans a statement anew for each run if it can see that
 * an array parameter is short, and planning a large query costs several times its lookups by key.
 */
export const unsizedArray = (
  values: readonly (string | number)[],
  type: 'int8' | 'uuid',
): FragmentSqlToken =>
  sql.fragment`(select ${sql.array(values, type)})::${sql.identifier([type])}[]`;
