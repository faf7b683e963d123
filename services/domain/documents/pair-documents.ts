// Which of a client's documents a detached signature signs. Call these under `documents-lock.ts`.
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { may, type AddingPermit, type Principal } from '../access/principal.ts';
import { reachesDocument } from '../access/reach.ts';
import { applyChoice, chosenIdsValue, type ChosenIds } from './chosen-accounts.ts';
import { fileSignedBy, foldName, signedStem } from './signatures.js';
import { findVersions, type Version } from './versions.ts';

/** A signature that waited longer would be taken up by next month's file of the same name. */
const WAITS_HOURS = 24;

export interface Signature {
  clientId: string;
  name: string;
  /** The document that it corrects, which is neither its file nor its rival. */
  replaces?: string | null | undefined;
}

/**
 * The newest document whose name the signature's fits, unless that one is recalled or has a
 * signature of this name already: then this one belongs to a file that is yet to come.
 */
export async function findSignedFile(
  db: Queries,
  reader: Principal,
  { clientId, name, replaces }: Signature,
): Promise<Version | undefined> {
  const alike = await findVersions(
    db,
    reader,
    clientId,
    sql.fragment`starts_with(
      lower(name collate "und-x-icu"), lower(${signedStem(name)}::text collate "und-x-icu")
    )`,
  );
  const byName = Map.groupBy(alike, (document) => foldName(document.name));
  const files = [...byName.values()]
    .map(([newest]) => newest!)
    .filter((file) => file.isStanding && file.id !== replaces);
  const file = fileSignedBy(name, files);
  const rivals = byName.get(foldName(name)) ?? [];
  const isSigned = rivals.some(
    ({ id, signs, isStanding }) => isStanding && signs === file?.id && id !== replaces,
  );
  return isSigned ? undefined : file;
}

/**
 * Gives a file a signature that had none, and the signature the file's accounts. A send-only key has
 * no say in accounts, so it pairs the two only if theirs are the same.
 */
export async function attachSignature(
  tx: Queries,
  permit: AddingPermit,
  signatureId: string,
  file: { id: string; chosenIds: ChosenIds },
): Promise<void> {
  const mayChoose = may(permit, 'send');
  const wanted = chosenIdsValue(file.chosenIds);
  await tx.query(statement`
    update documents d set signs = ${file.id}
    where id = ${signatureId} and signs is null and ${reachesDocument(permit, 'd')}
      and (
        ${mayChoose} or coalesce(chosen_ids, ${wanted}) is null
        or (chosen_ids @> ${wanted} and chosen_ids <@ ${wanted})
      )
  `);
  if (mayChoose) await applyChoice(tx, permit, signatureId, file.chosenIds);
}

const looseRow = z.object({ id: z.string(), clientId: z.string(), name: z.string() });

/** Gives new files the signatures that came before them. */
export async function adoptSignatures(
  tx: Queries,
  permit: AddingPermit,
  files: readonly { id: string; clientId: string }[],
): Promise<void> {
  const clientIds = [...new Set(files.map(({ clientId }) => clientId))];
  // The pattern is that of the index `documents_loose_signatures`.
  const loose = await tx.any(sql.type(looseRow)`
    select id, client_id, name from documents d
    where client_id = any(${sql.array(clientIds, 'uuid')}) and ${reachesDocument(permit, 'd')}
      and signs is null and recalled_at is null and name ~* '[.](sig|p7s|sgn)$'
      and created_at > now() - ${sql.interval({ hours: WAITS_HOURS })}
    order by created_at desc, id desc
  `);
  const newIds = new Set(files.map(({ id }) => id));
  for (const signature of loose) {
    const file = await findSignedFile(tx, permit, signature);
    if (file && newIds.has(file.id)) await attachSignature(tx, permit, signature.id, file);
  }
}
