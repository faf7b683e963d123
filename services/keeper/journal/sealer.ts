import { isDeepStrictEqual } from 'node:util';
import { sql } from 'slonik';
import { settledUpTo } from '../../domain/journal/horizon.ts';
import { SEAL_LOCK } from '../../domain/proofs/leaf.ts';
import { NO_RETRIES } from '../../platform/postgres/database.ts';
import { adoptTail, type Head, type SealParts } from './adopt-tail.ts';
import { readTail, type Tail } from './read-tail.ts';
import { sealBatch } from './seal-batch.ts';

export interface Sealer {
  /** Seals every event that has settled. Call it once at a time. */
  seal(stopping?: AbortSignal): Promise<void>;
  /** Undefined before the first sealing, and while there is a `finding`. */
  head: Head | undefined;
  /** Why the database does not continue the anchor. Nothing is signed meanwhile. */
  finding: string | undefined;
  /** When it last sealed something, or found nothing to seal. */
  workedAtMs: number;
}

const endsAt = (tail: Tail, head: Head | undefined): head is Head =>
  tail.branch === head?.branch && isDeepStrictEqual(tail.checkpoint, head.checkpoint);

const lastSealedId = (head: Head): number => head.checkpoint?.lastEvent ?? 0;

export function createSealer(parts: SealParts): Sealer {
  const { database, files, signer } = parts;

  function sealNext(head: Head, horizon: number): Promise<Head | undefined> {
    return database.transaction(async (tx) => {
      const hasTurn = await tx.exists(
        sql.unsafe`select where pg_try_advisory_xact_lock(${SEAL_LOCK})`,
      );
      // A restore may have swapped the database since the tail was read.
      if (!hasTurn || !endsAt(await readTail(tx), head)) return undefined;
      return sealBatch(tx, signer, head, horizon);
    }, NO_RETRIES);
  }

  async function seal(stopping?: AbortSignal): Promise<void> {
    const startedAtMs = Date.now();
    let tail = await readTail(database);
    // A failed upgrade puts the earlier database back, and no checkpoint may be lost with this one.
    if (tail.isOnTrial) return;
    if (!endsAt(tail, sealer.head)) {
      const adopted = await adoptTail(parts, tail);
      sealer.finding = 'finding' in adopted ? adopted.finding : undefined;
      sealer.head = 'finding' in adopted ? undefined : adopted;
      tail = await readTail(database);
    }
    let { head } = sealer;
    if (!head) return;

    const isBehind = tail.lastEventId > lastSealedId(head);
    const horizon = isBehind ? await settledUpTo(database, lastSealedId(head)) : 0;
    while (lastSealedId(head) < horizon && !stopping?.aborted) {
      head = await sealNext(head, horizon);
      if (!head) return;
      if (lastSealedId(head) >= tail.lastEventId) head.caughtUpAtMs = startedAtMs;
      const { checkpoint, keys, caughtUpAtMs, backDated } = head;
      await files.write('anchor', { checkpoint, keys, caughtUpAtMs, backDated });
      Object.assign(sealer, { head, workedAtMs: Date.now() });
    }
    if (isBehind) return;
    head.caughtUpAtMs = startedAtMs;
    sealer.workedAtMs = Date.now();
  }

  const sealer: Sealer = { seal, head: undefined, finding: undefined, workedAtMs: Date.now() };
  return sealer;
}
