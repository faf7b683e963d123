/** Work that a chore leaves going between its runs, one task to a name. */
export interface Tasks {
  /** Does nothing while a task of this name runs. */
  start: (name: string, task: () => Promise<unknown>) => void;
  /** Throws the first failure since the last call, so that the chore logs a run of them once. */
  throwFailure: () => void;
  drain: () => Promise<unknown>;
}

export function createTasks(): Tasks {
  const running = new Map<string, Promise<unknown>>();
  const failures: unknown[] = [];
  return {
    start(name, task) {
      if (running.has(name)) return;
      const ended = task()
        .catch((error: unknown) => (failures[0] ??= error))
        .finally(() => running.delete(name));
      running.set(name, ended);
    },
    throwFailure() {
      if (failures.length > 0) throw failures.pop();
    },
    drain: () => Promise.all(running.values()),
  };
}
