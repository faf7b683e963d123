/** Cuts a chore's pause short. A ring that nobody waits for is kept for the next wait. */
export interface Bell {
  ring: () => void;
  wait(ms: number, stopping: AbortSignal): Promise<void>;
}

export function createBell(): Bell {
  let rung = Promise.withResolvers<void>();
  const ring = (): void => rung.resolve();
  return {
    ring,
    async wait(ms, stopping) {
      if (stopping.aborted) return;
      const timer = setTimeout(ring, ms);
      stopping.addEventListener('abort', ring);
      await rung.promise;
      rung = Promise.withResolvers();
      clearTimeout(timer);
      stopping.removeEventListener('abort', ring);
    },
  };
}
