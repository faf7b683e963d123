import { sql } from 'slonik';
import { z } from 'zod';
import { statement } from '../../platform/postgres/database.ts';
import { checkFiles, type Checker } from './file-faults.ts';
import { storedFiles, withIds } from './stored-files.ts';

export const PASS_HOURS = 30 * 24;
const FILES_AT_ONCE = 50;
const EVENTS_AT_ONCE = 1_000;

const progress = z.object({ hours: z.number(), afterDocument: z.string() });
const interruption = z.object({
  id: z.number(),
  documentId: z.string().nullable(),
  unreadable: z.boolean(),
});

/** Ids are random, so this share of all documents has an id up to the answer. */
function idAt(share: number): string {
  const first = Math.floor(share * 0xffffffff).toString(16);
  return `${first.padStart(8, '0')}-ffff-ffff-ffff-ffffffffffff`;
}

/** Reads a few of the files whose hour has come, so that a pass over all of them takes a month. */
export async function readBackDue(checker: Checker): Promise<void> {
  const { database } = checker;
  const { hours, afterDocument } = await database.one(sql.type(progress)`
    select floor(date_part('epoch', now() - pass_began_at) / 3600) as hours, after_document
    from read_back
  `);
  if (hours < 1) return;
  const upTo = idAt(Math.min(1, hours / PASS_HOURS));
  const files = await storedFiles(
    database,
    sql.fragment`id > ${afterDocument} and id <= ${upTo} order by id limit ${FILES_AT_ONCE}`,
  );
  if (files.length > 0) {
    await checkFiles(checker, files);
    await database.query(statement`update read_back set after_document = ${files.at(-1)!.id}`);
  } else if (hours >= PASS_HOURS) {
    await database.query(statement`
      update read_back set pass_began_at = default, after_document = default
    `);
  }
}

/** Reads the files that an issuer could not, as the journal tells. */
export async function readBackFailedDownloads(checker: Checker): Promise<void> {
  const { database } = checker;
  // Events commit out of order, so the cursor passes other breaks only once they are a minute old.
  const breaks = await database.any(sql.type(interruption)`
    select id, document_id, reason is not distinct from 'unreadable' as unreadable
    from events
    -- Given a plain bound on the id, the planner may walk through every newer event of any type.
    where (type, id) > ('interrupted', (select after_event from read_back)) and type <= 'interrupted'
      and (reason = 'unreadable' or at < now() - interval '1 minute')
    order by type, id
    limit ${EVENTS_AT_ONCE}
  `);
  if (breaks.length === 0) return;
  const ids = breaks.flatMap(({ unreadable, documentId }) => (unreadable && documentId) || []);
  await checkFiles(checker, await storedFiles(database, withIds(ids)));
  await database.query(statement`update read_back set after_event = ${breaks.at(-1)!.id}`);
}
