import { sql, type FragmentSqlToken } from 'slonik';
import type { Principal } from '../access/principal.ts';
import { column, reaches } from '../access/reach.ts';
import { IS_OUTSTANDING } from './invitation-state.ts';

/** Whether the client in a column has an unused invitation whose address refuses mail, as after a typo. */
export const hasRefusedInvitation = (reader: Principal, client: string): FragmentSqlToken =>
  sql.fragment`exists (
    select from invitations i join accounts addressee on addressee.id = i.mailed_to
    where i.client_id = ${column(client)} and ${reaches(reader, 'i.client_id')}
      and ${IS_OUTSTANDING} and addressee.blocked_at is not null
  )`;
