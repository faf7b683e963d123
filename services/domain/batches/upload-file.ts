import { sql, type QuerySqlToken } from 'slonik';
import { z } from 'zod';
import type { Permit } from '../access/principal.ts';
import { reachesWholeBatch } from '../access/reach.ts';
import type { Intake } from '../documents/add-document.ts';
import { commitUpload, storeUpload } from '../documents/store-upload.ts';
import type { UploadBody, UploadRefusal } from '../documents/upload-limits.ts';

export type BatchUpload =
  | { outcome: 'added'; sizeBytes: number }
  | { outcome: UploadRefusal | 'repeated' | 'unknown' | 'closed' | 'other-content' };

const filling = z.object({
  state: z.string(),
  isPlanned: z.boolean(),
  isSame: z.boolean(),
  isFilled: z.boolean(),
});

/**
 * Fills one place of an open batch. The caller cannot name the client, and bytes other than the
 * plan's are refused, so files that get mixed up on the way reach nobody.
 */
export async function uploadBatchFile(
  intake: Intake,
  asked: Permit<'send'>,
  { batchId, number }: { batchId: string; number: number },
  body: UploadBody,
): Promise<BatchUpload> {
  const written = await storeUpload(intake, body);
  if (typeof written === 'string') return { outcome: written };
  const { id, sizeBytes, sha256, crc32, wrappedKey } = written;
  // The batch's row is held, so that it cannot be sent or undone halfway through this.
  const fill = (permit: Permit): QuerySqlToken<typeof filling> => sql.prepared(
    'fill_batch_file',
    filling,
  )`
    with
      batch as (
        select state from batches b where id = ${batchId} and ${reachesWholeBatch(permit, 'b')} for share
      ),
      place as (
        select sha256 = ${sql.binary(sha256)} and size_bytes = ${sizeBytes} as is_same
        from batch_files where batch_id = ${batchId} and number = ${number}
      ),
      filled as (
        update batch_files
        set document_id = ${id}, crc32 = ${crc32}, wrapped_key = ${sql.binary(wrappedKey)}
        where batch_id = ${batchId} and number = ${number} and document_id is null
          and (select is_same from place) and (select state from batch) = 'open'
        returning 1
      )
    select state, exists (select from place) as is_planned,
      (select is_same from place) is true as is_same, exists (select from filled) as is_filled
    from batch
  `;
  const row = await commitUpload(intake, asked, id, (tx, permit) => tx.maybeOne(fill(permit)));
  if (row?.isFilled) return { outcome: 'added', sizeBytes };
  await intake.store.remove(id);
  if (row && row.state !== 'open') return { outcome: 'closed' };
  if (!row?.isPlanned) return { outcome: 'unknown' };
  return { outcome: row.isSame ? 'repeated' : 'other-content' };
}
