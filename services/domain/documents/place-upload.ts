import type { Queries } from '../../platform/postgres/database.ts';
import { may, type Principal } from '../access/principal.ts';
import type { NewDocument } from './add-document.ts';
import { isSameChoice, type ChosenIds } from './chosen-accounts.ts';
import { DocumentRefusedError } from './document-refusal.ts';
import { findSignedFile } from './pair-documents.ts';
import { isSignature } from './signatures.js';
import { findStandingNamesakes, findVersion, type Version } from './versions.ts';

/** How an upload stands to what its client already has. */
export interface Placement {
  /** The standing document with this name and these bytes. With one, nothing new is made. */
  copyId: string | undefined;
  /** The document that is now to be superseded. */
  supersedes: string | undefined;
  signs: string | null;
  chosenIds: ChosenIds;
  /** The newest document that keeps other bytes under this name. */
  namesakeId: string | null;
  /** The sending of the file that it signs, or else of the version that it corrects. */
  followsSendingId?: string | undefined;
}

type Upload = Omit<NewDocument, 'body'>;

async function findFileOf(
  db: Queries,
  reader: Principal,
  { client, name, signs, replaces }: Upload,
  earlier: Version | undefined,
): Promise<Version | undefined> {
  if (!isSignature(name)) return undefined;
  const statedId = signs ?? earlier?.signs;
  const stated = statedId ? await findVersion(db, reader, client.id, statedId) : undefined;
  if (stated?.isStanding && !isSignature(stated.name) && stated.id !== replaces) return stated;
  if (signs !== undefined) throw new DocumentRefusedError('not-signable');
  return findSignedFile(db, reader, { clientId: client.id, name, replaces });
}

/** Choosing nobody asks for all accounts, unless the accounts follow from another document. */
function placeRepeat(
  { chosenIds }: Upload,
  copy: Version,
  earlier: Version | undefined,
): Placement {
  const isDone = earlier?.id === copy.id || earlier?.supersededBy === copy.id;
  const supersedes = isDone ? undefined : earlier?.id;
  // A file takes its signatures with it, so none of them can stand in its place.
  if (supersedes === copy.signs) throw new DocumentRefusedError('not-replaceable');
  const implied = isDone || copy.signs ? copy.chosenIds : (earlier?.chosenIds ?? null);
  if (!isSameChoice(chosenIds ?? implied, copy.chosenIds)) {
    throw copy.signs
      ? new DocumentRefusedError('signature-accounts', copy.signs)
      : new DocumentRefusedError('other-accounts', copy.id);
  }
  return {
    copyId: copy.id,
    supersedes,
    signs: copy.signs,
    chosenIds: copy.chosenIds,
    namesakeId: null,
  };
}

/** Call it under the client's lock. Throws `DocumentRefusedError`. */
export async function placeUpload(
  db: Queries,
  reader: Principal,
  upload: Upload,
  sha256: Buffer,
): Promise<Placement> {
  const { client, name, replaces, chosenIds } = upload;
  const namesakes = await findStandingNamesakes(db, reader, client.id, name);
  const earlier = replaces ? await findVersion(db, reader, client.id, replaces) : undefined;
  if (replaces && !earlier) throw new DocumentRefusedError('not-replaceable');

  // An older release made a document of each repeat, so there may be several copies.
  const copies = namesakes.filter((namesake) => namesake.sha256.equals(sha256));
  const copy =
    copies.find(({ id }) => id === (earlier?.supersededBy ?? earlier?.id)) ??
    copies.find((each) => isSameChoice(each.chosenIds, chosenIds ?? null)) ??
    copies[0];
  if (earlier?.supersededBy && earlier.supersededBy !== copy?.id) {
    throw new DocumentRefusedError('not-replaceable');
  }
  // A signature that was stored without a file gets the one that its sender now names.
  if (copy && (copy.signs || !upload.signs)) {
    // A send-only key has no say in the accounts, and must not learn that staff have chosen some.
    const wanted = may(reader, 'read') ? chosenIds : (copy.chosenIds ?? undefined);
    return placeRepeat({ ...upload, chosenIds: wanted }, copy, earlier);
  }

  const file = await findFileOf(db, reader, upload, earlier);
  if (file && chosenIds && !isSameChoice(chosenIds, file.chosenIds)) {
    throw new DocumentRefusedError('signature-accounts', file.id);
  }
  if (copy)
    return placeRepeat(upload, { ...copy, signs: file!.id, chosenIds: file!.chosenIds }, earlier);
  // Last month's signature has this one's name, and is no version of it.
  const namesake = namesakes.find(
    ({ id, signs }) => id !== replaces && (!file || signs === file.id),
  );
  if (namesake && !replaces && upload.changed === 'hold') {
    throw new DocumentRefusedError('name-taken', namesake.id);
  }
  return {
    copyId: undefined,
    supersedes: replaces,
    signs: file?.id ?? null,
    chosenIds: file ? file.chosenIds : (chosenIds ?? earlier?.chosenIds ?? null),
    namesakeId: namesake?.id ?? null,
    followsSendingId: (file ?? earlier)?.sendingId,
  };
}
