import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { holdAccess } from '../access/commit-as.ts';
import { HOST, permitFor, type Permit } from '../access/principal.ts';
import { lockAllDocuments } from '../documents/documents-lock.ts';
import { adoptSignatures } from '../documents/pair-documents.ts';
import { supersedeDocuments } from '../documents/recall-document.ts';
import { isSignature } from '../documents/signatures.js';
import { recordEvents } from '../journal/events.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import { IS_NAMESAKE } from './namesakes.ts';
import {
  placeSignatures,
  waitingFile,
  type Outgoing,
  type WaitingFile,
} from './place-signatures.ts';

const DUE = sql.fragment`from batches where state = 'waiting' and release_at <= now()`;

/**
 * A file is overtaken if, since its plan was made, the client has got another document of its name
 * or has lost this very one: nobody has looked at that case, and it may be the same file.
 */
function readWaiting(tx: Queries, batchId: string): Promise<readonly WaitingFile[]> {
  return tx.any(sql.type(waitingFile)`
    select number, client_id, name, size_bytes, document_id, signs, signed_sha256,
      case when replaces then namesake_id end as replaces,
      case
        when document_id is null then 'not-uploaded'
        when f.namesake_id is distinct from (
          select d.id from documents d where ${IS_NAMESAKE} and d.recalled_at is null
          order by d.created_at desc, d.id desc limit 1
        ) or exists (
          select from documents d
          where ${IS_NAMESAKE} and d.sha256 = f.sha256
            and coalesce(d.recalled_at, 'infinity') > (select created_at from batches where id = ${batchId})
        ) then 'overtaken'
      end as reason
    from batch_files f where batch_id = ${batchId} order by number
  `);
}

/**
 * Each gets two microseconds of its own: one for its files, and the next for their signatures. An
 * account with several clients then finds each sending in one piece in its inbox, which goes by time.
 */
async function makeSendings(
  tx: Queries,
  batchId: string,
  files: readonly Outgoing[],
): Promise<void> {
  const clientIds = [...new Set(files.map(({ clientId }) => clientId))];
  await tx.query(statement`
    insert into sendings (client_id, batch_id, title, note, created_at)
    select own.id, ${batchId}, w.title, w.note, statement_timestamp() + own.place * interval '2 microseconds'
    from unnest(${sql.array(clientIds, 'uuid')}) with ordinality as own (id, place)
    left join batch_words w on w.batch_id = ${batchId} and w.client_id = own.id
    on conflict (batch_id, client_id) do nothing
  `);
}

async function makeDocuments(
  tx: Queries,
  permit: Permit<'send'>,
  batchId: string,
  files: readonly Outgoing[],
): Promise<void> {
  if (files.length === 0) return;
  await makeSendings(tx, batchId, files);
  const places = JSON.stringify(files.map(({ number, fileId }) => ({ number, file_id: fileId })));
  await tx.query(statement`
    with
      moved as (
        delete from batch_files f
        using json_to_recordset(${places}::json) as place (number integer, file_id uuid)
        where batch_id = ${batchId} and f.number = place.number
        returning f.*, place.file_id
      ),
      added as (
        insert into documents (
          id, client_id, name, media_type, size_bytes, sha256, crc32, wrapped_key, batch_id,
          sending_id, created_at, signs, chosen_ids
        )
        select document_id, client_id, name, media_type, size_bytes, sha256, crc32,
          wrapped_key, batch_id, s.id,
          s.created_at + num_nonnulls(file_id) * interval '1 microsecond', file_id,
          case
            when file_id is not null then (select chosen_ids from documents where id = f.file_id)
            -- A new version of the payroll is for those who had the last one, even a recalled one.
            else coalesce(f.chosen_ids, (
              select d.chosen_ids from documents d where ${IS_NAMESAKE}
              order by d.recalled_at is null desc, d.created_at desc, d.id desc limit 1
            ))
          end
        from moved f join sendings s using (batch_id, client_id)
        returning id, client_id, chosen_ids
      )
    ${oweDocumentNotices('added')}
  `);
  await recordEvents(
    tx,
    files.map(({ documentId, clientId, sizeBytes }) => ({
      type: 'document-added',
      documentId: documentId!,
      clientId,
      bytes: sizeBytes,
      ...permit.acting,
      details: { batchId },
    })),
  );
  const corrections = files.flatMap(({ replaces, documentId }) =>
    replaces ? [{ id: replaces, by: documentId! }] : [],
  );
  await supersedeDocuments(tx, permit, corrections);
}

/**
 * One commit makes the documents and all their notices, so each account gets one message. A file
 * and its signatures go together or stay behind together.
 */
async function release(tx: Queries, batchId: string, actor: string): Promise<void> {
  // The sender's right was checked when they sent it.
  const permit = { ...permitFor(HOST, 'send'), acting: { actor } };
  const waiting = await readWaiting(tx, batchId);
  const unsigned = new Set(waiting.filter(({ reason }) => reason).map(({ signs }) => signs));
  const ready = waiting.filter(({ reason, number }) => !reason && !unsigned.has(number));
  const files = ready.filter(({ name }) => !isSignature(name));
  await makeDocuments(tx, permit, batchId, files);
  const signatures = ready.filter(({ name }) => isSignature(name));
  await makeDocuments(tx, permit, batchId, await placeSignatures(tx, permit, signatures, files));
  await adoptSignatures(
    tx,
    permit,
    files.map(({ documentId, clientId }) => ({ id: documentId!, clientId })),
  );

  const reasons = waiting.map(({ number, reason }) => ({
    number,
    reason: reason ?? (unsigned.has(number) ? 'signature-held' : 'file-held'),
  }));
  await tx.query(statement`
    insert into batch_held (batch_id, path, reason, client_id)
    select batch_id, name, reason, client_id
    from batch_files
    join json_to_recordset(${JSON.stringify(reasons)}::json) as why (number integer, reason text)
      using (number)
    where batch_id = ${batchId}
  `);
  await tx.query(statement`update batches set state = 'released' where id = ${batchId}`);
}

/** Turns the files of each batch whose undo window has passed into documents. */
export async function releaseBatches(database: Database, stopping: AbortSignal): Promise<void> {
  while (!stopping.aborted && (await database.exists(sql.unsafe`select ${DUE}`))) {
    await database.transaction(async (tx) => {
      // No erasure may take a file away between its reading and its becoming a document.
      await holdAccess(tx);
      // One release at a time over all offices, so that each sees the documents of the last.
      await lockAllDocuments(tx);
      const batch = await tx.maybeOne(sql.type(z.object({ id: z.string(), sentBy: z.string() }))`
        select id, sent_by ${DUE} order by release_at limit 1 for no key update
      `);
      if (batch) await release(tx, batch.id, batch.sentBy);
    });
  }
}
