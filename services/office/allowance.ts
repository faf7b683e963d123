/** Gives back what was taken. */
export type Release = () => void;

export interface Allowance {
  /** Null if that much did not come free in time. */
  take(amount: number, waitMs: number): Promise<Release | null>;
}

/** An amount that is lent out in parts. Of those who wait, the earliest that fits goes first. */
export function createAllowance(total: number): Allowance {
  let free = total;
  const waiting = new Set<() => void>();
  return {
    take: (amount, waitMs) =>
      new Promise((resolve) => {
        const timer = setTimeout(() => {
          waiting.delete(tryToTake);
          resolve(null);
        }, waitMs);
        function tryToTake(): void {
          if (amount > free) return;
          free -= amount;
          waiting.delete(tryToTake);
          clearTimeout(timer);
          resolve(() => {
            free += amount;
            for (const next of waiting) next();
          });
        }
        waiting.add(tryToTake);
        tryToTake();
      }),
  };
}
