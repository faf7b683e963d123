import type { Registry } from 'prom-client';
import { openBlobs } from '../../domain/store/open-blobs.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { gaugesIn } from '../../platform/service/gauges.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import type { BackupSite } from '../settings.ts';
import { countUnmended } from './file-faults.ts';
import { mendFiles } from './mend-files.ts';
import { readBackDue, readBackFailedDownloads } from './read-back.ts';

const EVERY_MS = 5_000;

/** Separate chores, so that a long read or a slow repository holds up none of the others. */
export async function mendingChores(
  database: Database,
  site: BackupSite,
  log: Logger,
): Promise<Chore[]> {
  const parts = { database, site, log, blobs: await openBlobs(site) };
  return Object.entries({
    'read stored files back': readBackDue,
    'follow up failed downloads': readBackFailedDownloads,
    'mend stored files': mendFiles,
  }).map(([name, work]) => ({
    name,
    everyMs: EVERY_MS,
    run: (stopping) =>
      work({ ...parts, stopping }).catch((error: unknown) => {
        if (!stopping.aborted) throw error;
      }),
  }));
}

export function unmendedMetricChore(registry: Registry, database: Database): Chore {
  const unmended = gaugesIn(registry)(
    'talon_unmended_documents',
    'Documents, recalled ones aside, whose file is damaged or missing and could not be mended.',
  );
  // Absent until it is read: a 0 from a keeper that cannot reach Postgres would end the alert.
  unmended.remove();
  return {
    name: 'count unmended documents',
    everyMs: EVERY_MS,
    run: async () => unmended.set(await countUnmended(database)),
  };
}
