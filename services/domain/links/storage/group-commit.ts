import { setImmediate as nextTurn } from 'node:timers/promises';
import { OperatorError } from '../../../platform/operator-error.ts';

/** Work on its way through the rounds. */
export interface Entry<Work> {
  work: Work;
  /** How many rounds it has lost. */
  losses: number;
  resolve: (outcome: unknown) => void;
  reject: (error: unknown) => void;
}

/** It must resolve each entry or pass it to `goAgain`. If it throws, all work so far fails. */
export type Round<Work> = (
  entries: Entry<Work>[],
  goAgain: (entry: Entry<Work>) => void,
) => Promise<void>;

/** `unhurried` is for work that no client waits for. */
export type Submit<Work> = (work: Work, pace?: 'unhurried') => Promise<unknown>;

const MAX_ENTRIES = 256;
const MAX_LOSSES = 100;
const MAX_GATHER_MS = 8;

/**
 * Runs one round at a time over all the work that waits, in order of arrival. A round costs much
 * the same for one client as for many, so it waits a moment for as many clients as there were
 * during the last. A client that is alone waits for nobody.
 */
export function createRounds<Work>(runRound: Round<Work>): Submit<Work> {
  const waiting: Entry<Work>[] = [];
  let running = false;
  let clients = 0;
  let mostClients = 0;
  let onGathered: (() => void) | undefined;

  async function gather(): Promise<void> {
    if (mostClients > 1 && clients < mostClients) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const timer = setTimeout((onGathered = resolve), MAX_GATHER_MS);
      await promise;
      clearTimeout(timer);
    }
    await nextTurn();
    mostClients = clients;
  }

  async function runRounds(): Promise<void> {
    running = true;
    while (waiting.length > 0) {
      await gather();
      const entries = waiting.splice(0, MAX_ENTRIES);
      await runRound(entries, goAgain).catch((error: unknown) => {
        // Those behind would only wait for the same failure, one deadline after another.
        for (const entry of [...entries, ...waiting.splice(0)]) entry.reject(error);
      });
    }
    running = false;
  }

  function enqueue(entry: Entry<Work>): void {
    waiting.push(entry);
    if (!running) void runRounds();
  }

  function goAgain(entry: Entry<Work>): void {
    entry.losses += 1;
    if (entry.losses === 1) enqueue(entry);
    else if (entry.losses < MAX_LOSSES) setTimeout(enqueue, entry.losses, entry);
    else entry.reject(new OperatorError('A link stayed locked for too long.'));
  }

  const leave = (): void => void (clients -= 1);

  return (work, pace) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    if (pace !== 'unhurried') {
      clients += 1;
      mostClients = Math.max(mostClients, clients);
      if (clients === mostClients) onGathered?.();
      promise.then(leave, leave);
    }
    enqueue({ work, losses: 0, resolve, reject });
    return promise;
  };
}
