import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { accountOwns } from '../access/account-rights.ts';

/** A place between two documents. Unlike a page number, it stays put when documents arrive. */
export interface Cursor {
  towards: 'older' | 'newer';
  createdMicros: number;
  id: string;
}

export const timeOf = ({ createdMicros }: Cursor): FragmentSqlToken =>
  sql.fragment`timestamptz 'epoch' + ${`${createdMicros} microseconds`}::interval`;

/** The place just before the next document that is not the sending's, if there is one. */
export async function cursorPast(
  db: Queries,
  accountId: number,
  sendingId: string,
  from: Cursor,
): Promise<Cursor | undefined> {
  const place = await db.maybeOne(sql.type(z.object({ id: z.string(), createdMicros: z.number() }))`
    select d.id, (extract(epoch from d.created_at) * 1000000)::bigint as created_micros
    from documents d, (
      select other.* from bindings b, lateral (
        select created_at, id from documents d
        where client_id = b.client_id and is_open_to(b.account_id, d) and sending_id <> ${sendingId}
          and (created_at, id) < (${timeOf(from)}, ${from.id}::uuid)
        order by created_at desc, id desc limit 1
      ) other
      where ${accountOwns(accountId, 'b')}
      order by created_at desc, id desc limit 1
    ) other
    where d.sending_id = ${sendingId} and is_open_to(${accountId}, d)
      and (d.created_at, d.id) > (other.created_at, other.id)
    order by d.created_at, d.id limit 1
  `);
  return place && place.id !== from.id ? { towards: 'older', ...place } : undefined;
}
