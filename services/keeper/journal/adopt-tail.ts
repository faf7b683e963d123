import { isDeepStrictEqual } from 'node:util';
import { sql } from 'slonik';
import { recordEvents } from '../../domain/journal/events.ts';
import { isSigned, type Checkpoint } from '../../domain/proofs/checkpoint.ts';
import { frontierOf, rootOf, type Frontier } from '../../domain/proofs/merkle.ts';
import { readJournalKeys } from '../../domain/proofs/read-checkpoints.ts';
import { readTree } from '../../domain/proofs/tiles.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import type { Anchor, JournalFiles } from './journal-files.ts';
import type { Tail } from './read-tail.ts';
import type { Signer } from './signer.ts';

export interface SealParts {
  database: Database;
  files: JournalFiles;
  signer: Signer;
}

/** The end of the seal, as the keeper has checked or made it. */
export interface Head extends Anchor {
  branch: number;
  frontier: Frontier;
}

export const isSignedByOneOf = (keys: Anchor['keys'], checkpoint: Checkpoint): boolean =>
  keys.some(({ key }) => key === checkpoint.key) && isSigned(checkpoint);

/** A new key is an event, so that a checkpoint under it follows at once. */
async function publishKeys({ database, signer }: SealParts, { keys, checkpoint }: Anchor) {
  await database.query(statement`
    insert into journal_keys (key, added_at, retired_at)
    select decode(key, 'hex'), "addedAt", "retiredAt"
    from json_to_recordset(${JSON.stringify(keys)}::json)
      as kept (key text, "addedAt" timestamptz, "retiredAt" timestamptz)
    on conflict (key) do update set retired_at = excluded.retired_at
  `);
  if (!checkpoint || checkpoint.key === signer.key) return;
  const isRecorded = await database.exists(sql.unsafe`
    select from events where type = 'journal-key-changed' and id > ${checkpoint.lastEvent}
  `);
  if (isRecorded) return;
  await recordEvents(database, [
    { type: 'journal-key-changed', actor: 'host', details: { publicKey: signer.key } },
  ]);
}

/**
 * Takes up the seal where the database has it, as after a start or a restore. That must continue
 * the anchor, unless there is none or a new branch was allowed. Otherwise it answers what is wrong.
 */
export async function adoptTail(
  parts: SealParts,
  { checkpoint, branch }: Tail,
): Promise<Head | { finding: string }> {
  const { database, files, signer } = parts;
  const anchor = await files.read('anchor');
  const isFresh = !anchor || files.isBranchAllowed(branch);
  const published = isFresh ? await readJournalKeys(database) : [];
  const now = new Date().toISOString();
  const known = [
    ...(anchor?.keys ?? []),
    ...published.map(({ key, addedAt, retiredAt }) => ({
      key,
      addedAt: addedAt.toISOString(),
      retiredAt: retiredAt?.toISOString() ?? null,
    })),
    { key: signer.key, addedAt: now, retiredAt: null },
  ].filter(({ key }, place, all) => all.findIndex((each) => each.key === key) === place);

  const anchored = isFresh ? null : anchor.checkpoint;
  const size = checkpoint?.size ?? 0;
  if (anchored && size < anchored.size) {
    return { finding: `The keeper has sealed ${anchored.size} events; the database has ${size}.` };
  }
  // Only a crash leaves a checkpoint beyond the anchor. A retired key may be in other hands.
  const isBeyond = !isFresh && !isDeepStrictEqual(checkpoint, anchored);
  const signers = known.filter(
    ({ key, retiredAt }) => !isBeyond || !retiredAt || key === signer.key,
  );
  if (checkpoint && !isSignedByOneOf(signers, checkpoint)) {
    return { finding: 'The last checkpoint in the database was not signed by this keeper.' };
  }
  const tree = await readTree(database, size, anchored ? [anchored.size - 1] : []);
  for (const each of [anchored, checkpoint]) {
    if (each && rootOf(frontierOf(tree, each.size)) !== each.root) {
      return { finding: `The stored hashes do not match the checkpoint of ${each.size} events.` };
    }
  }

  const keys = known.map((each) => ({
    ...each,
    retiredAt: each.key === signer.key ? null : (each.retiredAt ?? now),
  }));
  const adopted = { ...(!isFresh && anchor), checkpoint, keys };
  await files.write('anchor', adopted);
  await files.spendBranch(branch);
  await publishKeys(parts, adopted);
  return { ...adopted, branch, frontier: frontierOf(tree, size) };
}
