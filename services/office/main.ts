import { join } from 'node:path';
import { createFileBlobs } from '../domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../domain/store/encryption/encrypted-store.ts';
import { createKeyWrapper } from '../domain/store/encryption/key-wrapper.ts';
import { openBlobs } from '../domain/store/open-blobs.ts';
import { requireDocumentKeys } from '../domain/store/upkeep/stored-keys.ts';
import { STAFF_PARTS_DIR, uploadKeyOf } from '../domain/uploads/places.ts';
import { openUploads } from '../domain/uploads/uploads.ts';
import { listen } from '../platform/http/server.ts';
import { connectPostgres, pingPostgres } from '../platform/postgres/database.ts';
import { repeat, repeatAfterFirst } from '../platform/service/repeat.ts';
import { DRAIN_MS, runService } from '../platform/service/run-service.ts';
import { createOfficeApp } from './app.ts';
import { canaryChore, officeChores } from './chores.ts';
import { createOfficeMetrics } from './metrics.ts';
import { officeServiceSettings } from './settings.ts';

await runService({
  name: 'office',
  schema: officeServiceSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop }) {
    const { policies, publicUrl, documentsDir, documentKey, retiredDocumentKeys } = settings;
    const database = await connectPostgres(settings.postgres);
    onStop(() => database.end());
    const keys = createKeyWrapper(documentKey, retiredDocumentKeys);
    await requireDocumentKeys(database, keys.fingerprints);

    const blobs = await openBlobs(settings);
    const metrics = createOfficeMetrics(registry);
    const folder = createFileBlobs(documentsDir);
    const parts = {
      database,
      store: createDocumentStore({ blobs, documentKey, retiredDocumentKeys }),
      limits: { policy: policies.documents, freeBytes: () => blobs.freeBytes() },
      uploads: openUploads(
        { database, table: 'uploads', dir: join(documentsDir, STAFF_PARTS_DIR), keys },
        { hashes: true },
      ),
      partLimits: { policy: policies.documents, freeBytes: () => folder.freeBytes() },
      folder: settings.bucket ? undefined : folder,
      keys,
      endpointRules: settings.endpointRules,
      hasScanner: settings.hasScanner,
      invitations: policies.invitations,
      passes: policies.inbox.pass,
      batches: policies.batches,
      reminders: policies.reminders,
      botUrl: `${settings.chatRoot}/${settings.botUsername}`,
      hasMail: settings.hasMail,
      publicUrl,
      office: settings.office,
      metrics,
      monitors: settings.monitors,
    };
    const app = createOfficeApp({ parts, registry, log });
    const server = await listen(app.callback(), settings.listen);
    onStop(() => server.close(DRAIN_MS));

    const uploadKeys = createKeyWrapper(
      uploadKeyOf(documentKey),
      retiredDocumentKeys.map(uploadKeyOf),
    );
    const clientUploads = openUploads(
      { database, table: 'client_uploads', dir: settings.uploadsDir, keys: uploadKeys },
      { hashes: false },
    );
    const { canaryEveryMs } = settings;
    for (const chore of officeChores({ parts, clientUploads, blobs, documentsDir, log })) {
      onStop(repeat(chore, log));
    }
    if (canaryEveryMs) onStop(await repeatAfterFirst(canaryChore(parts, canaryEveryMs, log), log));

    return () => Promise.all([pingPostgres(database), blobs.freeBytes()]);
  },
});
