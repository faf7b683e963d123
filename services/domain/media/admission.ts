import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import type { MediaPolicy } from './policy.ts';
import type { MediaRequest } from './media-requests.ts';

export type Admission = 'admitted' | 'account-limit' | 'queue-full';

/** Whatever counts fetches and then adds, revives or removes one takes its turn here. */
export function inTurn<T>(database: Database, work: (tx: Queries) => Promise<T>): Promise<T> {
  return database.transaction(async (tx) => {
    await tx.query(sql.unsafe`select pg_advisory_xact_lock(hashtext('talon media'))`);
    return work(tx);
  });
}

const load = z.object({ own: z.number(), depth: z.number(), sharedId: z.number().nullable() });

/** Ties a request to the fetch of what it wants, which is made if there is none and there is room. */
export function admitRequest(
  database: Database,
  { id, accountId, wanted }: MediaRequest,
  policy: MediaPolicy,
): Promise<Admission> {
  return inTurn(database, async (tx) => {
    const { own, depth, sharedId } = await tx.one(sql.type(load)`
      select
        (select count(*) from media_requests
          where account_id = ${accountId} and fetch_id is not null and not cancelled) as own,
        (select count(*) from media_fetches
          where queue = ${wanted.queue} and result is null) as depth,
        (select id from media_fetches
          where key = ${wanted.key} and (result is null or result ->> 'kind' = 'done')) as shared_id
    `);
    if (own >= policy.perAccount) return 'account-limit';
    if (sharedId === null && depth >= policy.queueDepth[wanted.queue]) return 'queue-full';
    const fetchId =
      sharedId ??
      (await tx.oneFirst(sql.type(z.object({ id: z.number() }))`
        insert into media_fetches (wanted) values (${sql.jsonb(wanted)}) returning id
      `));
    await tx.query(statement`update media_requests set fetch_id = ${fetchId} where id = ${id}`);
    return 'admitted';
  });
}
