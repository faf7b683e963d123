import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { BACKED_UP } from '../../domain/backups/backed-up.ts';
import type { BlobStore } from '../../domain/store/blob-store.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { isSoundIn, type StoredFile, type StoreKeys } from './stored-files.ts';

export interface Checker {
  database: Database;
  /** The store that downloads read. */
  blobs: BlobStore;
  site: StoreKeys;
  log: Logger;
  stopping: AbortSignal;
}

/** A recalled document is mended too, but nobody waits for it. */
const OF_STANDING_DOCUMENTS = sql.fragment`
  file_faults join documents on id = document_id and recalled_at is null and ${BACKED_UP}
`;

/** A file that gives an error, as on a bad sector, is of no more use than one with wrong bytes. */
export async function readsBack(checker: Checker, file: StoredFile): Promise<boolean> {
  const { blobs, site, log, stopping } = checker;
  try {
    return await isSoundIn(blobs, site, file, stopping);
  } catch (error) {
    stopping.throwIfAborted();
    log.warn({ error, documentId: file.id }, 'cannot read a stored file back');
    return false;
  }
}

/** Asks for these documents' files to be mended. */
export async function noteDamaged(database: Queries, ids: readonly string[]): Promise<void> {
  await database.query(statement`
    insert into file_faults (document_id)
    select id from documents where id = any(${sql.array(ids, 'uuid')}) and ${BACKED_UP}
    on conflict (document_id) do update set state = default, found_at = default, tried_at = null
      where file_faults.state = 'mended'
  `);
}

/** Reads each file, and notes those that are not sound. */
export async function checkFiles(checker: Checker, files: readonly StoredFile[]): Promise<void> {
  for (const file of files) {
    if (!(await readsBack(checker, file))) await noteDamaged(checker.database, [file.id]);
  }
}

/**
 * Whether these snapshots may hold the only sound copy that the backups have of some file: one that
 * was mended from them, or one that waits to be mended and is among `inDoubt`, a condition on
 * `documents`. Other backups may go meanwhile, or a full disk would never have room for the mending
 * and for the backup that ends the wait.
 */
export function mayHoldOnlyCopy(
  database: Queries,
  snapshotIds: readonly string[],
  inDoubt: FragmentSqlToken,
): Promise<boolean> {
  return database.exists(sql.unsafe`
    select from ${OF_STANDING_DOCUMENTS}
    where state = 'damaged' and ${inDoubt}
      or state = 'mended' and mended_from = any(${sql.array(snapshotIds, 'text')})
  `);
}

/** After a backup. Mending waits for the turn, so none was mended during it. */
export async function forgetMended(database: Queries): Promise<void> {
  await database.query(statement`delete from file_faults where state = 'mended'`);
}

/** Files whose mending has failed, or has not begun for hours. */
export function countUnmended(database: Queries): Promise<number> {
  return database.oneFirst(sql.type(z.object({ count: z.number() }))`
    select count(*)::int as count from ${OF_STANDING_DOCUMENTS}
    where state <> 'mended' and (tried_at is not null or found_at < now() - interval '2 hours')
  `);
}
