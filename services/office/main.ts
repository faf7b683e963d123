import { discardLeftovers } from '../domain/batches/discard-leftovers.ts';
import { releaseBatches } from '../domain/batches/release-batches.ts';
import { refreshBoard } from '../domain/board/refresh-board.ts';
import { keepCanary } from '../domain/canary/keep-canary.ts';
import { createDocumentStore } from '../domain/documents/encrypted-store.ts';
import { createFileBlobs, WRITER_DEAD_AFTER_MS } from '../domain/documents/file-blobs.ts';
import { createKeyWrapper } from '../domain/documents/key-wrapper.ts';
import { openBlobs } from '../domain/documents/open-blobs.ts';
import { applyRetention, removeQueuedFiles } from '../domain/documents/retention.ts';
import { requireDocumentKeys, rewrapDocuments } from '../domain/documents/stored-keys.ts';
import { sweepStore } from '../domain/documents/sweep-store.ts';
import { pruneKeys } from '../domain/idempotency-keys.ts';
import { listen } from '../platform/http-server.ts';
import { connectPostgres, pingPostgres } from '../platform/postgres.ts';
import { repeat, repeatAfterFirst } from '../platform/repeat.ts';
import { DRAIN_MS, runService } from '../platform/service.ts';
import { createOfficeApp } from './app.ts';
import { createOfficeMetrics } from './metrics.ts';
import { officeServiceSettings } from './settings.ts';

const RELEASE_EVERY_MS = 1_000;
const DISCARD_EVERY_MS = 10_000;
/** Readers refresh the board too. This leaves them little to do. */
const BOARD_EVERY_MS = 2_000;
const RETENTION_EVERY_MS = 5_000;
const PRUNE_EVERY_MS = 10 * 60_000;
const TIDY_EVERY_MS = 2_000;
const SWEEP_EVERY_MS = 6 * 3_600_000;
/** Not only at the start: a restore brings back rows under a retired key. */
const REWRAP_EVERY_MS = 10 * 60_000;

await runService({
  name: 'office',
  schema: officeServiceSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop }) {
    const { policies, publicUrl, botUsername, documentKey, retiredDocumentKeys } = settings;
    const database = await connectPostgres(settings.postgres);
    onStop(() => database.end());
    const keys = createKeyWrapper(documentKey, retiredDocumentKeys);
    await requireDocumentKeys(database, keys.fingerprints);

    const blobs = await openBlobs(settings);
    const metrics = createOfficeMetrics(registry);
    const parts = {
      database,
      store: createDocumentStore({ blobs, documentKey, retiredDocumentKeys }),
      limits: { policy: policies.documents, freeBytes: () => blobs.freeBytes() },
      invitations: policies.invitations,
      batches: policies.batches,
      reminders: policies.reminders,
      botUsername,
      publicUrl,
      office: settings.office,
      metrics,
      monitors: settings.monitors,
    };
    const app = createOfficeApp({ parts, registry, log });
    const server = await listen(app.callback(), settings.listen);
    onStop(() => server.close(DRAIN_MS));

    const release = (stopping: AbortSignal): Promise<void> => releaseBatches(database, stopping);
    onStop(repeat({ name: 'release batches', everyMs: RELEASE_EVERY_MS, run: release }, log));
    const discard = (stopping: AbortSignal): Promise<void> =>
      discardLeftovers(parts, policies.batches.abandonAfter, stopping);
    onStop(repeat({ name: 'discard unsent files', everyMs: DISCARD_EVERY_MS, run: discard }, log));
    const refresh = (): Promise<boolean> => refreshBoard(database);
    onStop(repeat({ name: 'refresh the board', everyMs: BOARD_EVERY_MS, run: refresh }, log));

    async function retain(stopping: AbortSignal): Promise<void> {
      const { keepFor } = policies.documents;
      if (typeof keepFor === 'number') await applyRetention(database, keepFor, stopping);
      await removeQueuedFiles(parts, stopping);
    }
    onStop(repeat({ name: 'delete files', everyMs: RETENTION_EVERY_MS, run: retain }, log));
    const prune = (): Promise<void> => pruneKeys(database);
    onStop(repeat({ name: 'prune idempotency keys', everyMs: PRUNE_EVERY_MS, run: prune }, log));

    // The folder alone: a write to a bucket has no way to show that it is alive.
    const folder = createFileBlobs(settings.documentsDir);
    const tidy = (): Promise<number> => folder.removeAbandonedWrites(WRITER_DEAD_AFTER_MS);
    onStop(repeat({ name: 'remove dead writes', everyMs: TIDY_EVERY_MS, run: tidy }, log));

    async function sweep(stopping: AbortSignal): Promise<void> {
      const swept = await sweepStore(database, blobs, stopping);
      metrics.strayFiles.set(swept.keptStrays);
      if (swept.keptStrays > 0)
        log.warn(swept, 'stored files lack rows: is this the right database?');
      else log.info(swept, 'swept the document store');
    }
    onStop(repeat({ name: 'sweep', everyMs: SWEEP_EVERY_MS, run: sweep }, log));

    async function rewrap(stopping: AbortSignal): Promise<void> {
      const counts = await rewrapDocuments(database, keys, stopping);
      if (counts.rewrapped > 0) log.info(counts, 'moved documents to the current key');
      if (counts.damaged > 0) log.warn(counts, 'damaged rows stay under a retired key');
    }
    onStop(repeat({ name: 'rewrap', everyMs: REWRAP_EVERY_MS, run: rewrap }, log));

    async function canary(): Promise<void> {
      if ((await keepCanary(database, parts.store)) === 'remade') log.warn('made the canary anew');
    }
    if (settings.canaryEveryMs) {
      const chore = { name: 'keep the canary', everyMs: settings.canaryEveryMs, run: canary };
      onStop(await repeatAfterFirst(chore, log));
    }

    return () => Promise.all([pingPostgres(database), blobs.freeBytes()]);
  },
});
