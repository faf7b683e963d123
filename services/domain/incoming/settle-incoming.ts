// What staff do with a client's file, besides downloading it.
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit, Principal } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents, type EventType } from '../journal/events.ts';

const heldRow = z.object({ documentId: z.string(), clientId: z.string() });
type Held = z.output<typeof heldRow>;

/** Keeps the files from being taken back until the commit. Gives those that are within reach. */
export function holdIncoming(
  tx: Queries,
  writer: Principal,
  ids: readonly string[],
): Promise<readonly Held[]> {
  return tx.any(sql.type(heldRow)`
    select document_id, client_id from incoming_files
    where document_id = any(${sql.array(ids, 'uuid')}) and removed_by is null
      and ${reaches(writer, 'client_id')}
    order by document_id for no key update
  `);
}

async function journal(
  tx: Queries,
  permit: Permit,
  type: EventType,
  files: readonly Held[],
): Promise<number> {
  await recordEvents(
    tx,
    files.map((facts) => ({ type, ...facts, ...permit.acting })),
  );
  return files.length;
}

/** `which` is a condition on `incoming_files`. Gives how many files changed. */
export async function setDone(
  tx: Queries,
  permit: Permit,
  which: FragmentSqlToken,
  isDone: boolean,
): Promise<number> {
  const changed = await tx.any(sql.type(heldRow)`
    update incoming_files set done_at = case when ${isDone} then now() end
    where ${which} and removed_by is null and (done_at is null) = ${isDone}
      and ${reaches(permit, 'client_id')}
    returning document_id, client_id
  `);
  return journal(tx, permit, isDone ? 'file-done' : 'file-undone', changed);
}

export function markDone(
  database: Database,
  asked: Permit<'receive'>,
  ids: readonly string[],
  isDone: boolean,
): Promise<number> {
  const which = sql.fragment`document_id = any(${sql.array(ids, 'uuid')})`;
  return commitAs(database, asked, (tx, permit) => setDone(tx, permit, which, isDone));
}

/** False if there is no such file within reach. */
export function deleteIncoming(
  database: Database,
  asked: Permit<'receive'>,
  id: string,
): Promise<boolean> {
  return commitAs(database, asked, async (tx, permit) => {
    const deleted = await tx.any(sql.type(heldRow)`
      select * from (
        select document_id, client_id from incoming_files
        where document_id = ${id} and ${reaches(permit, 'client_id')} offset 0
      ) own
      where remove_incoming_file(document_id, 'staff')
    `);
    return (await journal(tx, permit, 'file-deleted', deleted)) > 0;
  });
}

/** Overrules the scanner's verdict. A file that it has yet to see stays held. */
export async function releaseIncoming(
  database: Database,
  asked: Permit<'overrule-scanner'>,
  id: string,
): Promise<void> {
  await commitAs(database, asked, async (tx, permit) => {
    const released = await tx.any(sql.type(heldRow)`
      update incoming_files set scan = 'released'
      where document_id = ${id} and scan in ('found', 'failed') and ${reaches(permit, 'client_id')}
      returning document_id, client_id
    `);
    await journal(tx, permit, 'file-released', released);
  });
}
