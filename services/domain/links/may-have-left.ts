import { sql, type FragmentSqlToken } from 'slonik';

/**
 * A condition on a row of `events`: its document may have reached the account whole. Either the
 * link was spent, or a bundle broke after that document (see rules/broken-bundle.ts).
 */
export const MAY_HAVE_LEFT = sql.fragment`(
  type = 'spent' or type = 'interrupted' and details ->> 'mayBeWhole' is not null
)`;

/** The same of a row of `link_documents`. */
export const mayHaveLeft = (part: string): FragmentSqlToken => sql.fragment`exists (
  select from events
  where document_id = ${sql.identifier([part, 'document_id'])}
    and link_id = ${sql.identifier([part, 'link_id'])} and ${MAY_HAVE_LEFT}
)`;
