/** Cuts a chore's pause short. A signal that nobody waits for is kept for the next wait. */
export interface WakeUp {
  signal: () => void;
  wait(ms: number, stopping: AbortSignal): Promise<void>;
}

export function createWakeUp(): WakeUp {
  let signalled = Promise.withResolvers<void>();
  const signal = (): void => signalled.resolve();
  return {
    signal,
    async wait(ms, stopping) {
      if (stopping.aborted) return;
      const timer = setTimeout(signal, ms);
      stopping.addEventListener('abort', signal);
      await signalled.promise;
      signalled = Promise.withResolvers();
      clearTimeout(timer);
      stopping.removeEventListener('abort', signal);
    },
  };
}
