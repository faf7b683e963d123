import { NO_RETRIES, type Database, type Queries } from './database.ts';

/** Begins the transaction on its first call, and returns that same transaction on every call. */
export type OpenTransaction = () => Promise<Queries>;

/**
 * A transaction that begins only when `work` calls `open`, so that an upload holds no connection
 * while its bytes arrive. It commits when `work` resolves, and rolls back when `work` rejects.
 * `firstStep` runs in it before anything else. If that throws, so does `open`.
 */
export async function withLazyTransaction<T>(
  database: Database,
  firstStep: (tx: Queries) => Promise<void>,
  work: (open: OpenTransaction) => Promise<T>,
): Promise<T> {
  const opened = Promise.withResolvers<Queries>();
  const worked = Promise.withResolvers<T>();
  let committed: Promise<void> | undefined;

  function open(): Promise<Queries> {
    committed ??= database.transaction(async (tx) => {
      await firstStep(tx);
      opened.resolve(tx);
      await worked.promise;
    }, NO_RETRIES);
    committed.catch(opened.reject);
    return opened.promise;
  }

  work(open).then(worked.resolve, worked.reject);
  return worked.promise.finally(() => committed);
}
