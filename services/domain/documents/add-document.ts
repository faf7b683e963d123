import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres.ts';
import type { Permit } from '../access/principal.ts';
import { reaches, reachesDocument } from '../access/reach.ts';
import type { Client } from '../directory/clients.ts';
import { insertEvents, type NewEvent } from '../journal/events.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import { chosenIdsValue, type ChosenIds } from './chosen-accounts.ts';
import { chosenTelegramIds, type DocumentRecord } from './document-records.ts';
import type { DocumentStore } from './document-store.ts';
import { mediaTypeOf } from './media-type.ts';
import { supersedeDocuments } from './recall-document.ts';
import { searchForm } from './search-form.ts';
import { commitUpload, storeUpload, type Written } from './store-upload.ts';
import type { UploadBody, UploadLimits, UploadRefusal } from './upload-limits.ts';

export interface Intake {
  database: Database;
  store: DocumentStore;
  limits: UploadLimits;
}

export interface NewDocument {
  client: Pick<Client, 'id' | 'code'>;
  /** As `documentName` gives it. */
  name: string;
  /** By default, what the name suggests. */
  mediaType?: string;
  body: UploadBody;
  /** The client's document that this one corrects. */
  replaces?: string | undefined;
  /** By default, all of the client's accounts or, in a correction, those of the earlier version. */
  chosenIds?: readonly number[] | undefined;
}

export type Addition = { outcome: 'added'; document: DocumentRecord } | { outcome: UploadRefusal };

/** Nothing was stored. */
export class DocumentRefusedError extends Error {
  override name = 'DocumentRefusedError';
  /**
   * `not-replaceable`: the document to be corrected is another client's, or is superseded already.
   * `unknown-client`: during the upload, the client was erased or taken from the principal.
   */
  readonly refusal: 'not-replaceable' | 'unknown-client';

  constructor(refusal: DocumentRefusedError['refusal']) {
    super();
    this.refusal = refusal;
  }
}

/** The file is on stable storage before its row exists, so no row ever lacks its file. */
export async function addDocument(
  intake: Intake,
  asked: Permit<'send'>,
  document: NewDocument,
): Promise<Addition> {
  const written = await storeUpload(intake, document.body);
  if (typeof written === 'string') return { outcome: written };
  const { replaces, client, chosenIds } = document;
  const added = await commitUpload(intake, asked, written.id, async (tx, permit) => {
    if (replaces === undefined) return register(tx, permit, document, written, chosenIds ?? null);
    const earlier = await tx.maybeOne(sql.type(earlierRow)`
      select to_json(chosen_ids) as chosen_ids from documents d
      where id = ${replaces} and client_id = ${client.id} and superseded_by is null
        and ${reachesDocument(permit, 'd')}
      for no key update
    `);
    if (!earlier) throw new DocumentRefusedError('not-replaceable');
    const correction = await register(
      tx,
      permit,
      document,
      written,
      chosenIds ?? earlier.chosenIds,
    );
    await supersedeDocuments(tx, permit, [{ id: replaces, by: written.id }]);
    return correction;
  });
  return { outcome: 'added', document: added };
}

const earlierRow = z.object({ chosenIds: z.array(z.int()).nullable() });
const insertedRow = z.object({ createdAt: z.date(), accounts: z.array(z.int()).nullable() });

async function register(
  tx: Queries,
  permit: Permit<'send'>,
  { client, name, mediaType = mediaTypeOf(name) }: NewDocument,
  { id, sizeBytes, sha256, wrappedKey }: Written,
  chosenIds: ChosenIds,
): Promise<DocumentRecord> {
  const event: NewEvent = {
    type: 'document-added',
    clientId: client.id,
    documentId: id,
    bytes: sizeBytes,
    ...permit.acting,
    ...(chosenIds && { details: { accounts: chosenIds.length } }),
  };
  const inserted = await tx.maybeOne(sql.prepared('add_document', insertedRow)`
    with
      added as (
        insert into documents (
          id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, chosen_ids
        )
        select
          ${id}, c.id, ${name}, ${searchForm(name)}, ${mediaType}, ${sizeBytes},
          ${sql.binary(sha256)}, ${sql.binary(wrappedKey)}, ${chosenIdsValue(chosenIds)}
        from clients c where c.id = ${client.id} and ${reaches(permit, 'c.id')}
        returning id, client_id, chosen_ids, created_at
      ),
      event as (${insertEvents([event])}),
      owed as (${oweDocumentNotices('added')})
    select created_at, ${chosenTelegramIds} as accounts from added d
  `);
  if (!inserted) throw new DocumentRefusedError('unknown-client');
  return {
    id,
    client: client.code,
    name,
    mediaType,
    size: sizeBytes,
    sha256: sha256.toString('hex'),
    ...inserted,
    recalledAt: null,
    deletedAt: null,
    supersededBy: null,
  };
}
