import { randomUUID } from 'node:crypto';
import type { Queries } from '../../platform/postgres.ts';
import type { Intake } from './add-document.ts';
import { StoreFullError, type DocumentStore } from './document-store.ts';
import {
  admitUpload,
  UploadRefusedError,
  type UploadBody,
  type UploadRefusal,
} from './upload-limits.ts';

export type Written = Awaited<ReturnType<DocumentStore['write']>>;

/** Puts a body on stable storage, under a new id. */
export async function storeUpload(
  { store, limits }: Intake,
  body: UploadBody,
): Promise<Written | UploadRefusal> {
  try {
    return await store.write(randomUUID(), await admitUpload(body, limits));
  } catch (error) {
    if (error instanceof UploadRefusedError) return error.refusal;
    if (error instanceof StoreFullError) return 'no-room';
    throw error;
  }
}

/** Writes the row of a stored file, and removes the file if that surely failed. */
export async function commitUpload<T>(
  { database, store }: Intake,
  id: string,
  commit: (connection: Queries) => Promise<T>,
): Promise<T> {
  let sent = false;
  try {
    return await database.connect((connection) => {
      sent = true;
      return commit(connection);
    });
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
