import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { accountIdentity, IDENTITY_COLUMNS } from '../directory/account-identity.ts';
import type { Notice } from './lease-notices.ts';

const newsRow = accountIdentity.extend({
  noticeId: z.int(),
  change: z.enum(['bound', 'left']),
  clientCode: z.string(),
  clientName: z.string(),
  invitedAs: z.string().nullable(),
  /** The invitation's number, which the account proved to own. */
  phone: z.string().nullable(),
  isBoundNow: z.boolean(),
});
export type BindingNews = z.output<typeof newsRow>;

/**
 * What these `binding` notices say about the reader's clients. An account that came and has gone
 * since is still told of: it could download in between.
 */
export function readBindingNews(
  db: Queries,
  reader: Principal,
  notices: readonly Notice[],
): Promise<readonly BindingNews[]> {
  const ids = notices.map(({ id }) => id);
  return db.any(sql.type(newsRow)`
    select
      n.id as notice_id, case when n.invitation_id is null then 'left' else 'bound' end as change,
      c.code as client_code, c.name as client_name, ${IDENTITY_COLUMNS},
      i.name as invited_as, i.phone,
      exists (select from bindings where account_id = a.id and client_id = c.id) as is_bound_now
    from notices n
    join clients c on c.id = n.client_id
    join accounts a on a.id = n.about_account_id
    left join invitations i on i.id = coalesce(n.invitation_id, (
      select id from invitations
      where client_id = c.id and used_by = a.id and used_at <= n.created_at
      order by used_at desc limit 1
    ))
    where n.id = any(${sql.array(ids, 'int8')}) and ${reaches(reader, 'c.id')}
      and a.number is not null
    order by n.created_at, n.id
  `);
}
