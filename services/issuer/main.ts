import { randomUUID } from 'node:crypto';
import { createChecksums } from '../domain/links/bundles/checksums.ts';
import { readProspect } from '../domain/links/issuing/prospect.ts';
import { createLinkLedger } from '../domain/links/storage/link-ledger.ts';
import { inTime, LEDGER_SESSION } from '../domain/links/storage/link-rows.ts';
import { subjectOf } from '../domain/links/subject.ts';
import { createDocumentStore } from '../domain/store/encryption/encrypted-store.ts';
import { createKeyWrapper } from '../domain/store/encryption/key-wrapper.ts';
import { openBlobs } from '../domain/store/open-blobs.ts';
import { requireDocumentKeys } from '../domain/store/upkeep/stored-keys.ts';
import { listen } from '../platform/http/server.ts';
import { connectPostgres, pingPostgres } from '../platform/postgres/database.ts';
import { repeat } from '../platform/service/repeat.ts';
import { DRAIN_MS, runService } from '../platform/service/run-service.ts';
import { createIssuerApp } from './app.ts';
import { createIssuerMetrics } from './metrics.ts';
import { createProofMaker } from './proofs.ts';
import { issuerSettings } from './settings.ts';
import { createTransfers } from './transfers.ts';

await runService({
  name: 'issuer',
  schema: issuerSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop }) {
    const { documentKey, retiredDocumentKeys, office, chatRoot, botUsername } = settings;
    const database = await connectPostgres(settings.postgres, LEDGER_SESSION);
    onStop(() => database.end());
    const { fingerprints } = createKeyWrapper(documentKey, retiredDocumentKeys);
    await requireDocumentKeys(database, fingerprints);

    const metrics = createIssuerMetrics(registry);
    const ledger = createLinkLedger(database, metrics.committed);
    const store = createDocumentStore({
      blobs: await openBlobs(settings),
      documentKey,
      retiredDocumentKeys,
    });
    const issuer = { socket: JSON.stringify(settings.listen), run: randomUUID() };
    const sources = { store, checksums: createChecksums(database, store) };
    const transfers = createTransfers({ issuer, ledger, sources, metrics, log });
    setInterval(() => transfers.beat(), 125);
    const sweep = (): Promise<void> => ledger.sweep((linkIds) => transfers.cutRevoked(linkIds));
    onStop(repeat({ name: 'sweep leases', everyMs: 1_000, run: sweep }, log));

    const app = createIssuerApp({
      ledger,
      transfers,
      proofsOf: createProofMaker(documentKey),
      secureCookies: settings.publicUrl.startsWith('https:'),
      site: { office, botUrl: `${chatRoot}/${botUsername}` },
      prospectOf: (link) =>
        inTime(readProspect(database, { accountId: link.accountId, ...subjectOf(link) })),
      metrics,
      registry,
      log,
    });
    const server = await listen(app.callback(), settings.listen);
    onStop(async () => {
      // Cut the transfers before the HTTP server closes their connections. Otherwise they would be
      // journalled as `connection-closed`, and count against the links' retries.
      const cut = setTimeout(() => void transfers.stop(), DRAIN_MS);
      await server.close(DRAIN_MS + 1_000);
      clearTimeout(cut);
      await transfers.stop();
    });
    return () => pingPostgres(database);
  },
});
