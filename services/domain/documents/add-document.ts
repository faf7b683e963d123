import { randomUUID } from 'node:crypto';
import { extname } from 'node:path';
import { lookup } from 'mime-types';
import { sql } from 'slonik';
import { z } from 'zod';
import type { Database } from '../../platform/postgres.ts';
import type { Client } from '../directory/clients.ts';
import type { Acting } from '../journal/acting.ts';
import { insertEvents } from '../journal/events.ts';
import { oweDocumentNotices } from '../notices/owe-document-notices.ts';
import type { DocumentRecord } from './document-records.ts';
import { StoreFullError, type DocumentStore } from './document-store.ts';
import { searchForm } from './search-form.ts';
import {
  admitUpload,
  UploadRefusedError,
  type UploadBody,
  type UploadLimits,
  type UploadRefusal,
} from './upload-limits.ts';

export interface Intake {
  database: Database;
  store: DocumentStore;
  limits: UploadLimits;
}

export interface NewDocument {
  client: Client;
  /** As `documentName` gives it. */
  name: string;
  body: UploadBody;
}

export type Addition = { outcome: 'added'; document: DocumentRecord } | { outcome: UploadRefusal };

type Written = Awaited<ReturnType<DocumentStore['write']>>;

const insertedRow = z.object({ createdAt: z.date() });

/** The file is on stable storage before its row exists, so no row ever lacks its file. */
export async function addDocument(
  intake: Intake,
  document: NewDocument,
  acting: Acting,
): Promise<Addition> {
  let written: Written;
  try {
    const chunks = await admitUpload(document.body, intake.limits);
    written = await intake.store.write(randomUUID(), chunks);
  } catch (error) {
    if (error instanceof UploadRefusedError) return { outcome: error.refusal };
    if (error instanceof StoreFullError) return { outcome: 'no-room' };
    throw error;
  }
  return { outcome: 'added', document: await register(intake, document, written, acting) };
}

async function register(
  { database, store }: Intake,
  { client, name }: NewDocument,
  { id, sizeBytes, sha256, wrappedKey }: Written,
  acting: Acting,
): Promise<DocumentRecord> {
  const mediaType = lookup(extname(name)) || 'application/octet-stream';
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
  let sent = false;
  try {
    const createdAt = await database.connect((connection) => {
      sent = true;
      return connection.oneFirst(insert);
    });
    return {
      id,
      client: client.code,
      name,
      mediaType,
      size: sizeBytes,
      sha256: sha256.toString('hex'),
      createdAt,
      recalledAt: null,
    };
  } catch (error) {
    // A connection lost after the statement left may have committed it. Then the file must stay,
    // and the sweep removes it if no row ever appears.
    if (!sent || wasRolledBack(error)) await store.remove(id);
    throw error;
  }
}

/** Only Postgres's own `ERROR` proves it. slonik passes some on as they are and wraps others. */
function wasRolledBack(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return Reflect.get(error, 'severity') === 'ERROR' || wasRolledBack(error.cause);
}
