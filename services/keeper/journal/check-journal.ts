import { sql } from 'slonik';
import { z } from 'zod';
import { checkpointSchema, type Checkpoint } from '../../domain/proofs/checkpoint.ts';
import { append, EMPTY_FRONTIER, rootOf } from '../../domain/proofs/merkle.ts';
import { CHECKPOINT_JSON, readJournalKeys } from '../../domain/proofs/read-checkpoints.ts';
import { tilePieces } from '../../domain/proofs/tiles.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { isSignedByOneOf } from './adopt-tail.ts';
import { checkSignatures } from './check-signatures.ts';
import { readErasedAccounts, readSlice } from './check-slice.ts';
import type { Anchor } from './journal-files.ts';

async function checkEvents(
  db: Queries,
  { keys, checkpoint: anchored }: Anchor,
  stopping?: AbortSignal,
): Promise<string | null> {
  if (!anchored) return null;
  let frontier = EMPTY_FRONTIER;
  let erased = await readErasedAccounts(db);
  for (let last: Checkpoint | undefined; frontier.size < anchored.size;) {
    stopping?.throwIfAborted();
    const { end, leaves, ...slice } = await readSlice(db, last, anchored.size, erased);
    if (slice.unsoundEventId !== null) {
      // An erasure may have come since the list was read.
      const before = erased;
      erased = await readErasedAccounts(db);
      if (erased !== before) continue;
    }
    const first = (last?.lastEvent ?? 0) + 1;
    if (!end || !isSignedByOneOf(keys, end)) {
      return `A checkpoint for the events from ${first} on is missing or was changed.`;
    }
    const among = `among the events ${first} to ${end.lastEvent}`;
    if (!slice.hasRightCounts) return `An event is missing, or was put in, ${among}.`;
    const grown = append(frontier, leaves);
    if (rootOf(grown.frontier) !== end.root) return `An event was changed ${among}.`;
    if (slice.unsoundEventId !== null) {
      return `The address, browser, account or file behind event ${slice.unsoundEventId} was changed or removed.`;
    }
    const hasWrongTile = await db.exists(sql.unsafe`
      select from ${tilePieces(frontier.size, grown.added)}
      where piece.hashes is distinct from (
        select substring(t.hashes from piece.start + 1 for length(piece.hashes))
        from journal_tiles t where (t.level, t.number) = (piece.level, piece.number)
      )
    `);
    if (hasWrongTile) return `A stored hash was changed ${among}.`;
    [frontier, last] = [grown.frontier, end];
  }
  const isAnchored = frontier.size === anchored.size && rootOf(frontier) === anchored.root;
  return isAnchored ? null : 'The journal is not the one that the keeper last sealed.';
}

async function checkWhatWasShown(db: Queries, { keys }: Anchor): Promise<string | null> {
  const published = await readJournalKeys(db).catch(unlessMalformed);
  const isPublished = ({ key, retiredAt }: Anchor['keys'][number]) =>
    published?.some((each) => each.key === key && (each.retiredAt?.toJSON() ?? null) === retiredAt);
  if (published?.length !== keys.length || !keys.every(isPublished)) {
    return 'The published keys are not those that have signed the journal.';
  }
  const row = z.object({ checkpoint: checkpointSchema.nullable().catch(null) });
  const witnessed = await db.anyFirst(sql.type(row)`
    select ${CHECKPOINT_JSON} as checkpoint
    from journal_runs left join checkpoints c using (size) where is_told or stamp is not null
  `);
  const areSigned = witnessed.every((each) => each && isSignedByOneOf(keys, each));
  return areSigned ? null : 'A witnessed checkpoint is missing or was changed.';
}

function unlessMalformed(error: unknown): undefined {
  if (!(error instanceof z.ZodError)) throw error;
}

/**
 * Builds the tree anew from the events, up to the anchor, and answers with the first thing that is
 * not as it was sealed. It takes no lock, and holds a connection only for a slice at a time.
 */
export async function checkJournal(
  db: Queries,
  anchor: Anchor,
  { stopping, turn = 0 }: { stopping?: AbortSignal; turn?: number } = {},
): Promise<string | null> {
  return (
    (await checkEvents(db, anchor, stopping)) ??
    (await checkWhatWasShown(db, anchor)) ??
    checkSignatures(db, anchor, turn, stopping)
  );
}
