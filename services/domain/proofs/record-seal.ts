import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import type { Checkpoint } from './checkpoint.ts';
import { makeProof } from './make-proof.ts';
import type { Proof } from './proof.ts';
import { eventsForStaff } from './proved-events.ts';
import { bestCheckpoint } from './read-checkpoints.ts';
import { openEvent } from './verify-proof.ts';

export interface RecordSeal {
  checkpoint: Checkpoint | null;
  isAltered: boolean;
  /** By an event's id, when it was sealed, if that was only afterwards. */
  sealedAfterwards: Map<number, Date>;
}

/** The seal for a delivery record. On paper a checkpoint vouches for it, so the proof must hold. */
export async function readRecordSeal(
  db: Queries,
  reader: Principal,
  { id, name, size, sha256 }: Proof['documents'][number],
  lastEventId: number,
): Promise<RecordSeal> {
  const sealedAfterwards = new Map<number, Date>();
  const checkpoint = await bestCheckpoint(db, lastEventId);
  if (!checkpoint) return { checkpoint, isAltered: false, sealedAfterwards };
  const proving = await makeProof(db, eventsForStaff(reader, { documentId: id }), checkpoint.size);
  const proof = proving.kind === 'proved' ? proving.proof : undefined;
  const sealed = proof?.documents[0];
  if (!proof || sealed?.name !== name || sealed.size !== size || sealed.sha256 !== sha256) {
    return { checkpoint: null, isAltered: true, sealedAfterwards };
  }
  for (const event of proof.events.map(openEvent)) {
    if (event?.sealedAfterwards) sealedAfterwards.set(event.id, new Date(event.sealedAt));
  }
  return { checkpoint, isAltered: false, sealedAfterwards };
}
