import type { Database, Queries } from './database.ts';

export interface CommitSteps<T> {
  /** First in the transaction. If it throws, so does the call of `work` that opened it. */
  begin(tx: Queries): Promise<void>;
  /** Last in it, if `work` opened one and succeeded. */
  end?(tx: Queries, result: T): Promise<void>;
}

/**
 * Puts steps of the caller's into the commit of code that opens its own transaction. `work` gets a
 * stand-in for the pool. Its first `transaction` or `connect` opens the real one, and all that it
 * runs from then on is part of it. So an upload holds no connection while its bytes arrive.
 */
export async function inOneCommit<T>(
  pool: Database,
  steps: CommitSteps<T>,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const worked = Promise.withResolvers<T>();
  let opened: Promise<Queries> | undefined;
  let committed: Promise<void> | undefined;

  const open = (): Promise<Queries> =>
    (opened ??= new Promise((resolve, reject) => {
      const noRetries = 0;
      committed = pool.transaction(async (tx) => {
        await steps.begin(tx);
        resolve(tx);
        const result = await worked.promise;
        await steps.end?.(tx, result);
      }, noRetries);
      committed.catch(reject);
    }));

  const standIn = new Proxy(pool, {
    get(_, method) {
      if (method === 'connect') return (use: (tx: Queries) => unknown) => open().then(use);
      if (method === 'then') return undefined;
      return async (...input: unknown[]): Promise<unknown> => {
        const target = opened || method === 'transaction' ? await open() : pool;
        return Reflect.apply(Reflect.get(target, method) as () => unknown, target, input);
      };
    },
  });
  work(standIn).then(worked.resolve, worked.reject);
  try {
    return await worked.promise;
  } finally {
    await committed;
  }
}
