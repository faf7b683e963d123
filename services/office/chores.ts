import { discardLeftovers } from '../domain/batches/discard-leftovers.ts';
import { releaseBatches } from '../domain/batches/release-batches.ts';
import { refreshBoard } from '../domain/board/refresh-board.ts';
import { keepCanary } from '../domain/canary/keep-canary.ts';
import { applyRetention, removeQueuedFiles } from '../domain/documents/retention.ts';
import { pruneKeys } from '../domain/idempotency-keys.ts';
import { announceIncoming } from '../domain/incoming/announce-incoming.ts';
import { takeClientUploads } from '../domain/incoming/client-uploads.ts';
import { isDownloadRush } from '../domain/notices/download-rush.ts';
import { announceAbandoned } from '../domain/sendings/open-sendings.ts';
import { endDeadPasses } from '../domain/passes/end-passes.ts';
import { emptyOldSlots } from '../domain/sessions/shown-secrets.ts';
import type { BlobStore } from '../domain/store/blob-store.ts';
import { createFileBlobs, WRITER_DEAD_AFTER_MS } from '../domain/store/disk/file-blobs.ts';
import { rewrapDocuments } from '../domain/store/upkeep/stored-keys.ts';
import { sweepStore } from '../domain/store/upkeep/sweep-store.ts';
import { rewrapSigningSecrets } from '../domain/subscriptions/signing-secret.ts';
import { sweepUploads } from '../domain/uploads/sweep-uploads.ts';
import type { Uploads } from '../domain/uploads/uploads.ts';
import type { Logger } from '../platform/service/logging.ts';
import type { Chore } from '../platform/service/repeat.ts';
import type { OfficeParts } from './operation.ts';

const RELEASE_EVERY_MS = 1_000;
const ANNOUNCE_EVERY_MS = 2_000;
const TAKE_EVERY_MS = 500;
const PASSES_EVERY_MS = 1_000;
const DISCARD_EVERY_MS = 10_000;
/** Readers refresh the board too. This leaves them little to do. */
const BOARD_EVERY_MS = 2_000;
const RETENTION_EVERY_MS = 5_000;
const PRUNE_EVERY_MS = 10 * 60_000;
const TIDY_EVERY_MS = 2_000;
const SWEEP_EVERY_MS = 6 * 3_600_000;
/** Not only at the start: a restore brings back rows under a retired key. */
const REWRAP_EVERY_MS = 10 * 60_000;

interface Housekeeping {
  parts: OfficeParts;
  clientUploads: Uploads;
  blobs: BlobStore;
  documentsDir: string;
  log: Logger;
}

/** What the office does unasked. */
export function officeChores({
  parts,
  clientUploads,
  blobs,
  documentsDir,
  log,
}: Housekeeping): Chore[] {
  const { database, keys, batches, limits, metrics } = parts;
  // The folder alone: a write to a bucket has no way to show that it is alive.
  const folder = createFileBlobs(documentsDir);
  return [
    {
      name: 'release batches',
      everyMs: RELEASE_EVERY_MS,
      run: (stopping) => releaseBatches(database, stopping),
    },
    {
      name: 'announce abandoned sendings',
      everyMs: ANNOUNCE_EVERY_MS,
      run: (stopping) => announceAbandoned(database, stopping),
    },
    {
      name: 'discard unsent files',
      everyMs: DISCARD_EVERY_MS,
      run: (stopping) => discardLeftovers(parts, batches.abandonAfter, stopping),
    },
    {
      name: 'take clients’ uploads',
      everyMs: TAKE_EVERY_MS,
      run: (stopping) => takeClientUploads(parts, clientUploads, stopping),
    },
    {
      name: 'announce clients’ files',
      everyMs: ANNOUNCE_EVERY_MS,
      run: () => announceIncoming(parts),
    },
    {
      name: 'sweep uploads',
      everyMs: DISCARD_EVERY_MS,
      run: () => sweepUploads(parts.uploads).then(() => sweepUploads(clientUploads)),
    },
    { name: 'end dead passes', everyMs: PASSES_EVERY_MS, run: () => endDeadPasses(database) },
    {
      // It only spares a reader the wait, as each refreshes the board first.
      name: 'refresh the board',
      everyMs: BOARD_EVERY_MS,
      run: async () => (await isDownloadRush(database)) || refreshBoard(database),
    },
    {
      name: 'delete files',
      everyMs: RETENTION_EVERY_MS,
      async run(stopping) {
        const { keepFor } = limits.policy;
        if (typeof keepFor === 'number') await applyRetention(database, keepFor, stopping);
        await removeQueuedFiles(parts, stopping);
      },
    },
    { name: 'prune idempotency keys', everyMs: PRUNE_EVERY_MS, run: () => pruneKeys(database) },
    { name: 'forget shown secrets', everyMs: PRUNE_EVERY_MS, run: () => emptyOldSlots(database) },
    {
      name: 'remove dead writes',
      everyMs: TIDY_EVERY_MS,
      run: () => folder.removeAbandonedWrites(WRITER_DEAD_AFTER_MS),
    },
    {
      name: 'sweep',
      everyMs: SWEEP_EVERY_MS,
      async run(stopping) {
        const swept = await sweepStore(database, blobs, stopping);
        metrics.strayFiles.set(swept.keptStrays);
        if (swept.keptStrays === 0) log.info(swept, 'swept the document store');
        else log.warn(swept, 'stored files lack rows: is this the right database?');
      },
    },
    {
      name: 'rewrap',
      everyMs: REWRAP_EVERY_MS,
      async run(stopping) {
        await rewrapSigningSecrets(database, keys);
        const counts = await rewrapDocuments(database, keys, stopping);
        if (counts.rewrapped > 0) log.info(counts, 'moved documents to the current key');
        if (counts.damaged > 0) log.warn(counts, 'damaged rows stay under a retired key');
      },
    },
  ];
}

export function canaryChore({ database, store }: OfficeParts, everyMs: number, log: Logger): Chore {
  return {
    name: 'keep the canary',
    everyMs,
    async run() {
      if ((await keepCanary(database, store)) === 'remade') log.warn('made the canary anew');
    },
  };
}
