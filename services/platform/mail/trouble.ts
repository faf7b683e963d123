import { backoffMs } from '../backoff.ts';
import type { MailFault } from './mail-faults.ts';

/** Providers block a sender who goes on after being told to slow down. */
const MAX_PAUSE_MS = 5 * 60_000;

/** A fault that lasts until it is cleared, with a pause that doubles each time it comes again. */
export interface Trouble {
  note(fault: MailFault): void;
  clear(): void;
  fault(): MailFault | undefined;
  waitMs(): number;
}

export function createTrouble(): Trouble {
  let last: { fault: MailFault; pauses: number; until: number } | undefined;
  const waitMs = (): number => Math.max(0, Math.ceil((last?.until ?? 0) - performance.now()));
  return {
    note(fault) {
      // Messages that fail together lengthen the pause once.
      if (waitMs() > 0) return;
      const pauses = last?.pauses ?? 0;
      const until = performance.now() + backoffMs(pauses, 1_000, MAX_PAUSE_MS);
      last = { fault, pauses: pauses + 1, until };
    },
    clear: () => (last = undefined),
    fault: () => last?.fault,
    waitMs,
  };
}
