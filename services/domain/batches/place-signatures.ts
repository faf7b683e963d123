import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { findSignedFile } from '../documents/pair-documents.ts';
import { pairSignatures } from '../documents/signatures.js';
import { findVersion, findVersions } from '../documents/versions.ts';

export const waitingFile = z.object({
  number: z.number(),
  clientId: z.string(),
  name: z.string(),
  sizeBytes: z.number(),
  documentId: z.string().nullable(),
  /** The number and the hash of its file, if the folder had that too. */
  signs: z.number().nullable(),
  signedSha256: z.instanceof(Buffer).nullable(),
  /** The document that it is to supersede. */
  replaces: z.string().nullable(),
  /** Why it cannot go, whatever becomes of the others. */
  reason: z.enum(['not-uploaded', 'overtaken']).nullable(),
});
export type WaitingFile = z.output<typeof waitingFile>;

/** `fileId` is the document that it signs. */
export type Outgoing = WaitingFile & { fileId?: string | undefined };

/** The hash tells which month's `act.pdf` lay beside the signature. */
async function findSentBefore(
  db: Queries,
  reader: Principal,
  { clientId, name, signedSha256 }: WaitingFile,
): Promise<string | undefined> {
  if (!signedSha256) return undefined;
  const isCopy = sql.fragment`sha256 = ${sql.binary(signedSha256)} and recalled_at is null`;
  const copies = await findVersions(db, reader, clientId, isCopy);
  return copies.find((copy) => pairSignatures([copy.name, name]).has(name))?.id;
}

/** The plan goes by names, so it may offer to replace the signature of another month's file. */
async function mayReplace(
  db: Queries,
  reader: Principal,
  { clientId, replaces }: WaitingFile,
  fileId: string | undefined,
): Promise<boolean> {
  const earlier = replaces ? await findVersion(db, reader, clientId, replaces) : undefined;
  if (!earlier) return false;
  return !earlier.isStanding || earlier.signs === null || earlier.signs === fileId;
}

/**
 * Finds the file of each of a batch's signatures, once `files` have become documents. A signature
 * is left out if its folder had a file for it that the client does not have now.
 */
export async function placeSignatures(
  db: Queries,
  reader: Principal,
  signatures: readonly WaitingFile[],
  files: readonly WaitingFile[],
): Promise<Outgoing[]> {
  const released = new Map(files.map(({ number, documentId }) => [number, documentId]));
  const outgoing: Outgoing[] = [];
  for (const signature of signatures) {
    const { signs, replaces } = signature;
    const fileId =
      signs === null
        ? (await findSignedFile(db, reader, signature))?.id
        : (released.get(signs) ?? (await findSentBefore(db, reader, signature)));
    if (signs !== null && !fileId) continue;
    const isCorrection = await mayReplace(db, reader, signature, fileId);
    outgoing.push({ ...signature, fileId, replaces: isCorrection ? replaces : null });
  }
  return outgoing;
}
