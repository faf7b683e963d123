import type { Registry } from 'prom-client';
import { sql } from 'slonik';
import { z } from 'zod';
import { recordEvents } from '../../domain/journal/events.ts';
import { DamagedDocumentError, type DocumentStore } from '../../domain/store/document-store.ts';
import { documentBytes } from '../../domain/store/read-through.ts';
import { statement, type Database } from '../../platform/postgres/database.ts';
import { gaugesIn } from '../../platform/service/gauges.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { pingScanner, scanBytes, type ScannerAddress, type ScanVerdict } from './clamd.ts';

/** Of a file on which a scanner that answers its pings hangs up, as it does past `StreamMaxLength`. */
const MAX_TRIES = 3;

const unscanned = z.object({
  id: z.string(),
  clientId: z.string(),
  sizeBytes: z.number(),
  wrappedKey: z.instanceof(Buffer),
});
type Unscanned = z.output<typeof unscanned>;

const WAITING = sql.fragment`
  incoming_files f join documents d on d.id = f.document_id
  where f.scan is null and f.removed_by is null and d.deleted_at is null
`;

async function recordVerdict(
  database: Database,
  { id, clientId }: Unscanned,
  { scan, finding }: ScanVerdict,
): Promise<void> {
  await database.transaction(async (tx) => {
    const { rowCount } = await tx.query(statement`
      update incoming_files set scan = ${scan}, finding = ${finding} where document_id = ${id} and scan is null
    `);
    if (rowCount > 0)
      await recordEvents(tx, [{ type: 'file-scanned', clientId, documentId: id, reason: scan }]);
  });
}

interface Scanning {
  database: Database;
  store: DocumentStore;
  address: ScannerAddress;
  registry: Registry;
}

/** Streams each held file to clamd. The keeper decrypts a file, and never looks into it. */
export function scanChore({ database, store, address, registry }: Scanning): Chore {
  const up = gaugesIn(registry)(
    'talon_scanner_up',
    'Whether clamd answered the last time it was asked.',
  );
  const tries = new Map<string, number>();

  async function ping(stopping: AbortSignal): Promise<void> {
    await pingScanner(address, stopping).catch((error: unknown) => {
      up.set(0);
      throw error;
    });
    up.set(1);
  }

  async function verdictOn(
    file: Unscanned,
    stopping: AbortSignal,
  ): Promise<ScanVerdict | undefined> {
    try {
      return await scanBytes(address, documentBytes(store, file), stopping);
    } catch (error) {
      // An outage is not the file's fault.
      await ping(stopping);
      tries.set(file.id, (tries.get(file.id) ?? 0) + 1);
      if (tries.get(file.id)! < MAX_TRIES) return undefined;
      const finding =
        error instanceof DamagedDocumentError
          ? 'The stored file is damaged.'
          : 'clamd hung up. The file may be over its StreamMaxLength.';
      return { scan: 'failed', finding };
    }
  }

  return {
    name: 'scan clients’ files',
    everyMs: 2_000,
    async run(stopping) {
      // The newest first, since a scanner that has just been set has every older file to go through.
      const files = await database.any(sql.type(unscanned)`
        select d.id, d.client_id, d.size_bytes, d.wrapped_key from ${WAITING} order by f.number desc limit 100
      `);
      await ping(stopping);
      for (const file of files) {
        const verdict = await verdictOn(file, stopping);
        if (!verdict) continue;
        await recordVerdict(database, file, verdict);
        tries.delete(file.id);
      }
    },
  };
}
