import type { z } from 'zod';
import { withDeadline } from '../deadline.ts';
import { connectPostgres, type Database, type postgresSettings } from './database.ts';

const DEADLINE_MS = 4_000;

/** Connects on first use. For monitors, which must run even while Postgres is down or hangs. */
export interface LazyPool {
  /** Rejects after a few seconds, whatever Postgres does. */
  use<T>(work: (database: Database) => Promise<T>): Promise<T>;
}

export function openLazyPool(settings: z.output<typeof postgresSettings>): LazyPool {
  let connecting: Promise<Database> | undefined;
  let unfinished = 0;
  return {
    async use(work) {
      // Work that outlives its deadline still waits for a connection, and must not pile up.
      if (unfinished > settings.poolSize) throw new Error('Postgres has not answered earlier work');
      connecting ??= connectPostgres(settings, { statementTimeoutMs: DEADLINE_MS }).catch(
        (error: unknown) => {
          connecting = undefined;
          throw error;
        },
      );
      unfinished += 1;
      const done = connecting.then(work).finally(() => (unfinished -= 1));
      return withDeadline(done, DEADLINE_MS);
    },
  };
}
