import { existsSync } from 'node:fs';
import { sql } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement } from '../../platform/postgres/database.ts';
import { createFileBlobs } from '../store/disk/file-blobs.ts';
import type { UploadPlace } from './upload-row.ts';
import { UPLOAD_ABANDONED_AFTER_MS } from './uploads.ts';

/** Removes abandoned uploads, and the files of those that are taken, erased or gone with a restore. */
export async function sweepUploads({ database, table, dir }: UploadPlace): Promise<void> {
  const rows = sql.identifier([table]);
  // A client has been told that a whole file arrived, so that one waits for the office however long.
  const mayGo =
    table === 'uploads'
      ? sql.fragment`true`
      : sql.fragment`(not is_whole or document_id is not null)`;
  await database.query(statement`
    delete from ${rows} where ${mayGo} and touched_at < now() - ${milliseconds(UPLOAD_ABANDONED_AFTER_MS)}
  `);
  if (!existsSync(dir)) return;
  const parts = createFileBlobs(dir);
  // A row names a file before it is made, so a listed file's row is seen below.
  const ids = (await Array.fromAsync(parts.list())).map(({ id }) => id);
  if (ids.length === 0) return;
  const unwanted = await database.anyFirst(sql.type(z.object({ id: z.string() }))`
    select unnest(${sql.array(ids, 'uuid')}) as id
    except select unnest(array[file_id, next_file_id]) from ${rows} where document_id is null
  `);
  for (const id of unwanted) await parts.remove(id);
}
