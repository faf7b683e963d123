import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres/database.ts';
import type { OpenTransaction } from '../../platform/postgres/lazy-transaction.ts';
import { alsoPermit, type AddingPermit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import type { Client } from '../directory/clients.ts';
import { insertEvents, type NewEvent } from '../journal/events.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import { keepingOpen, keepOpen, takeOver, type NamedSending } from '../sendings/join-sending.ts';
import type { DocumentStore } from '../store/document-store.ts';
import { chosenIdsValue } from './chosen-accounts.ts';
import { findDocumentRecord, type DocumentRecord } from './document-records.ts';
import { DocumentRefusedError } from './document-refusal.ts';
import { lockClientDocuments } from './documents-lock.ts';
import { mediaTypeOf } from './media-type.ts';
import { adoptSignatures, attachSignature } from './pair-documents.ts';
import { placeUpload, type Placement } from './place-upload.ts';
import { supersedeDocuments } from './recall-document.ts';
import { requireReference } from './reference.ts';
import { isSignature } from './signatures.js';
import { commitUpload, storeUpload, type Written } from './store-upload.ts';
import type { UploadBody, UploadLimits, UploadRefusal } from './upload-limits.ts';

export interface Intake {
  database: Database;
  store: DocumentStore;
  limits: UploadLimits;
  /** The caller's transaction, if an upload must commit in it. Call it once the bytes are in. */
  openTransaction?: OpenTransaction;
}

export interface NewDocument {
  client: Pick<Client, 'id' | 'code'>;
  /** As `documentName` gives it. */
  name: string;
  /** The sender's own id for it. By default, that of the version that it corrects. */
  reference?: string | undefined;
  /** By default, what the name suggests. */
  mediaType?: string;
  body: UploadBody;
  /** The client's document that this one corrects. */
  replaces?: string | undefined;
  /** For a detached signature, the client's document that it signs. By default its name tells. */
  signs?: string | undefined;
  /** By default, those of the file that it signs or of the version that it corrects, or else all. */
  chosenIds?: readonly number[] | undefined;
  /**
   * The client's sending that it is uploaded with. Without one, the trigger `place_in_sending` finds
   * one. A signature or a correction joins the older sending, unless this has a title or a note.
   */
  sendingId?: string | undefined;
  /** If the client has other bytes under this name: refuse, or by default send it beside them. */
  changed?: 'hold' | 'add' | undefined;
}

export interface Stored {
  /** `repeated`: the client had this name with these bytes, and that is the document. */
  outcome: 'added' | 'repeated';
  document: DocumentRecord;
  chosenIds: Placement['chosenIds'];
  namesakeId: Placement['namesakeId'];
}

export type Addition = Stored | { outcome: UploadRefusal };

/**
 * The file is on stable storage before its row exists, so no row ever lacks its file. Throws
 * `DocumentRefusedError`.
 */
export async function addDocument(
  intake: Intake,
  asked: AddingPermit,
  document: NewDocument,
): Promise<Addition> {
  const {
    client: { id: clientId },
    sendingId,
    body,
  } = document;
  const key = sendingId === undefined ? undefined : { id: sendingId, clientId };
  const upload = key ? await keepingOpen(intake.database, asked, key, body) : body;
  const written = await storeUpload(intake, upload);
  if (typeof written === 'string') return { outcome: written };
  const stored = await commitUpload(
    intake,
    asked,
    written.id,
    async (tx, permit): Promise<Stored> => {
      await lockClientDocuments(tx, clientId);
      const named = key && (await keepOpen(tx, permit, key));
      const placement = await placeUpload(tx, permit, document, written.sha256);
      const { copyId, supersedes, signs, chosenIds, namesakeId } = placement;
      const id = copyId ?? written.id;
      if (!copyId) await register(tx, permit, document, written, placement, named);
      else if (signs) await attachSignature(tx, permit, copyId, { id: signs, chosenIds });
      if (copyId && named) await takeOver(tx, permit, copyId, named);
      if (copyId && document.reference) await requireReference(tx, permit, id, document.reference);
      if (supersedes)
        await supersedeDocuments(tx, alsoPermit(permit, 'send'), [{ id: supersedes, by: id }]);
      if (!copyId && !isSignature(document.name))
        await adoptSignatures(tx, permit, [{ id, clientId }]);
      const record = (await findDocumentRecord(tx, permit, id))!;
      return { outcome: copyId ? 'repeated' : 'added', document: record, chosenIds, namesakeId };
    },
  );
  if (stored.outcome === 'repeated') await intake.store.remove(written.id);
  return stored;
}

async function register(
  tx: Queries,
  permit: AddingPermit,
  { client, name, mediaType = mediaTypeOf(name), reference }: NewDocument,
  { id, sizeBytes, sha256, crc32, wrappedKey }: Written,
  { chosenIds, signs, followsSendingId }: Placement,
  named: NamedSending | undefined,
): Promise<void> {
  const sendingId = named?.hasWords ? named.id : (followsSendingId ?? named?.id ?? null);
  const event: NewEvent = {
    type: 'document-added',
    clientId: client.id,
    documentId: id,
    bytes: sizeBytes,
    ...permit.acting,
    ...(chosenIds && { details: { accounts: chosenIds.length } }),
  };
  const inserted = await tx.maybeOne(sql.prepared('add_document', z.object({ id: z.string() }))`
    with
      added as (
        insert into documents (
          id, client_id, name, media_type, size_bytes, crc32, sha256, wrapped_key, chosen_ids,
          signs, sending_id, reference
        )
        select
          ${id}, c.id, ${name}, ${mediaType}, ${sizeBytes}, ${crc32},
          ${sql.binary(sha256)}, ${sql.binary(wrappedKey)}, ${chosenIdsValue(chosenIds)}, ${signs}::uuid,
          ${sendingId}::uuid, ${reference ?? null}::text
        from clients c where c.id = ${client.id} and ${reaches(permit, 'c.id')}
        returning id, client_id, chosen_ids, sending_id
      ),
      held as (
        insert into unannounced (document_id, sending_id)
        select added.id, s.id from added
        join sendings s on s.id = coalesce(${named?.id ?? null}::uuid, added.sending_id)
        -- Else whoever opened the sending that it follows into could hold its notice back for ever.
        where s.open_until > now() and (${named !== undefined} or s.opened_by = ${permit.actor})
        returning document_id
      ),
      due as (select * from added where not exists (select from held)),
      event as (${insertEvents([event])}),
      owed as (${oweDocumentNotices('due')})
    select id from added
  `);
  if (!inserted) throw new DocumentRefusedError('unknown-client');
}
