import { sql } from 'slonik';
import { z } from 'zod';
import type { Database, Queries } from '../../platform/postgres.ts';
import type { Client } from '../directory/clients.ts';
import type { Acting } from '../journal/acting.ts';
import { insertEvents } from '../journal/events.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import type { DocumentRecord } from './document-records.ts';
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
  client: Client;
  /** As `documentName` gives it. */
  name: string;
  /** By default, what the name suggests. */
  mediaType?: string;
  body: UploadBody;
  /** The client's document that this one corrects. */
  replaces?: string | undefined;
}

export type Addition = { outcome: 'added'; document: DocumentRecord } | { outcome: UploadRefusal };

/** The document to be corrected is another client's, or has been superseded already. */
export class NotReplaceableError extends Error {
  override name = 'NotReplaceableError';
}

const insertedRow = z.object({ createdAt: z.date() });

/** The file is on stable storage before its row exists, so no row ever lacks its file. */
export async function addDocument(
  intake: Intake,
  document: NewDocument,
  acting: Acting,
): Promise<Addition> {
  const written = await storeUpload(intake, document.body);
  if (typeof written === 'string') return { outcome: written };
  const { replaces, client } = document;
  const added = await commitUpload(intake, written.id, (connection) =>
    replaces === undefined
      ? register(connection, document, written, acting)
      : connection.transaction(async (tx) => {
          const isReplaceable = await tx.exists(sql.unsafe`
            select from documents
            where id = ${replaces} and client_id = ${client.id} and superseded_by is null
            for no key update
          `);
          if (!isReplaceable) return null;
          const correction = await register(tx, document, written, acting);
          await supersedeDocuments(tx, [{ id: replaces, by: written.id }], acting);
          return correction;
        }),
  );
  if (added) return { outcome: 'added', document: added };
  await intake.store.remove(written.id);
  throw new NotReplaceableError();
}

async function register(
  connection: Queries,
  { client, name, mediaType = mediaTypeOf(name) }: NewDocument,
  { id, sizeBytes, sha256, wrappedKey }: Written,
  acting: Acting,
): Promise<DocumentRecord> {
  const facts = { clientId: client.id, documentId: id, bytes: sizeBytes };
  const insert = sql.prepared('add_document', insertedRow)`
    with
      event as (${insertEvents([{ type: 'document-added', ...facts, ...acting }])}),
      owed as (${oweDocumentNotices(id, client.id)})
    insert into documents (
      id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key
    )
    values (
      ${id}, ${client.id}, ${name}, ${searchForm(name)}, ${mediaType}, ${sizeBytes},
      ${sql.binary(sha256)}, ${sql.binary(wrappedKey)}
    )
    returning created_at
  `;
  return {
    id,
    client: client.code,
    name,
    mediaType,
    size: sizeBytes,
    sha256: sha256.toString('hex'),
    createdAt: await connection.oneFirst(insert),
    recalledAt: null,
    deletedAt: null,
    supersededBy: null,
  };
}
