import { sql, type FragmentSqlToken } from 'slonik';

/** The name behind `staff:<id>` or `key:<id>`, removed or not. Null for any other actor. */
export function actorName(actor: FragmentSqlToken): FragmentSqlToken {
  return sql.fragment`case split_part(${actor}, ':', 1)
    when 'staff' then (select name from staff where id::text = split_part(${actor}, ':', 2))
    when 'key' then (select name from api_keys where id::text = split_part(${actor}, ':', 2))
  end`;
}
