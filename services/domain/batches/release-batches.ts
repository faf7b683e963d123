import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres.ts';
import { HOST, permitFor } from '../access/principal.ts';
import { supersedeDocuments } from '../documents/recall-document.ts';
import { recordEvents } from '../journal/events.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import { IS_NAMESAKE } from './namesakes.ts';

const DUE = sql.fragment`from batches where state = 'waiting' and release_at <= now()`;

const released = z.object({
  documentId: z.string(),
  clientId: z.string(),
  bytes: z.number(),
  replaced: z.string().nullable(),
});

/**
 * One commit makes the documents and all their notices, so each account gets one message.
 *
 * A file stays behind if, since its plan was made, the client has got another document of its name
 * or has lost this very one: nobody has looked at that case, and it may be the same file.
 */
async function release(tx: Queries, batchId: string, actor: string): Promise<void> {
  const files = await tx.any(sql.type(released)`
    with
      moved as (
        delete from batch_files f
        where batch_id = ${batchId} and document_id is not null
          and f.namesake_id is not distinct from (
            select d.id from documents d where ${IS_NAMESAKE} and d.recalled_at is null
            order by d.created_at desc, d.id desc limit 1
          )
          and not exists (
            select from documents d
            where ${IS_NAMESAKE} and d.sha256 = f.sha256
              and coalesce(d.recalled_at, 'infinity') > (select created_at from batches where id = ${batchId})
          )
        returning *
      ),
      added as (
        insert into documents (
          id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, batch_id,
          created_at, chosen_ids
        )
        select document_id, client_id, name, search_name, media_type, size_bytes, sha256,
          wrapped_key, batch_id, statement_timestamp(),
          -- A new version of the payroll is for those who had the last one, even a recalled one.
          coalesce(f.chosen_ids, (
            select d.chosen_ids from documents d where ${IS_NAMESAKE}
            order by d.recalled_at is null desc, d.created_at desc, d.id desc limit 1
          ))
        from moved f
        returning id, client_id, chosen_ids
      ),
      owed as (${oweDocumentNotices('added')})
    select document_id, client_id, size_bytes as bytes,
      case when replaces then namesake_id end as replaced
    from moved order by number
  `);
  await recordEvents(
    tx,
    files.map(({ documentId, clientId, bytes }) => ({
      type: 'document-added',
      documentId,
      clientId,
      bytes,
      actor,
      details: { batchId },
    })),
  );
  const corrections = files.flatMap(({ replaced, documentId }) =>
    replaced ? [{ id: replaced, by: documentId }] : [],
  );
  // The sender's right was checked when they sent it.
  await supersedeDocuments(tx, { ...permitFor(HOST, 'send'), acting: { actor } }, corrections);
  await tx.query(statement`update batches set state = 'released' where id = ${batchId}`);
}

/** Turns the files of each batch whose undo window has passed into documents. */
export async function releaseBatches(database: Database, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted && (await database.exists(sql.unsafe`select ${DUE}`))) {
    await database.transaction(async (tx) => {
      // One release at a time over all offices, so that each sees the documents of the last.
      await tx.query(sql.unsafe`select pg_advisory_xact_lock(hashtext('talon batch release'))`);
      const batch = await tx.maybeOne(sql.type(z.object({ id: z.string(), sentBy: z.string() }))`
        select id, sent_by ${DUE} order by release_at limit 1 for no key update
      `);
      if (batch) await release(tx, batch.id, batch.sentBy);
    });
  }
}
