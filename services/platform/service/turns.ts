/** Runs work once the work before it has ended, or has had its time. */
export type Turns = <T>(work: () => Promise<T>) => Promise<T>;

/** Work that takes longer than `turnMs` goes on beside the next, so none can hold up the rest. */
export function createTurns(turnMs: number): Turns {
  let lastTurn = Promise.resolve();
  return async (work) => {
    const ahead = lastTurn;
    const { promise, resolve } = Promise.withResolvers<void>();
    lastTurn = promise;
    await ahead;
    const timer = setTimeout(resolve, turnMs);
    try {
      return await work();
    } finally {
      clearTimeout(timer);
      resolve();
    }
  };
}
