import { randomUUID } from 'node:crypto';
import type { Queries } from '../../platform/postgres/database.ts';
import { holdPermit, type Work } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import type { Right } from '../access/roles.ts';
import { StoreFullError, type DocumentStore } from '../store/document-store.ts';
import type { Intake } from './add-document.ts';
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
    if (body.storeAs) return await body.storeAs(randomUUID());
    return await store.write(randomUUID(), await admitUpload(body, limits));
  } catch (error) {
    if (error instanceof UploadRefusedError) return error.refusal;
    if (error instanceof StoreFullError) return 'no-room';
    throw error;
  }
}

/** Writes a principal's row for a stored file. */
export function commitUpload<T, R extends Right>(
  intake: Intake,
  asked: Permit<R>,
  id: string,
  work: Work<R, T>,
): Promise<T> {
  return commitStored(intake, id, async (tx) =>
    work(tx, await holdPermit(tx, asked, { alone: false })),
  );
}

/** Writes the row of a stored file, and removes the file if that surely failed. */
export async function commitStored<T>(
  { database, store, openTransaction }: Intake,
  id: string,
  work: (tx: Queries) => Promise<T>,
): Promise<T> {
  let committing = false;
  try {
    return await ((await openTransaction?.()) ?? database).transaction(async (tx) => {
      const result = await work(tx);
      committing = true;
      return result;
    });
  } catch (error) {
    // A connection lost after the commit left may have made it. Then the file must stay, and the
    // sweep removes it if no row ever appears.
    if (!committing || wasRolledBack(error)) await store.remove(id);
    throw error;
  }
}

/** Only Postgres's own `ERROR` proves it. slonik passes some on as they are and wraps others. */
function wasRolledBack(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return Reflect.get(error, 'severity') === 'ERROR' || wasRolledBack(error.cause);
}
