import { backDatingIn } from './back-dating.ts';
import { checkJournal } from './check-journal.ts';
import type { SealParts } from './adopt-tail.ts';
import type { LastCheck } from './journal-files.ts';
import type { Sealer } from './sealer.ts';

const MIN_PAUSE_MS = 10 * 60_000;
const MAX_PAUSE_MS = 24 * 3_600_000;
/** A check takes this share of the keeper's time, so a small journal is checked more often. */
const SHARE_OF_TIME = 0.001;

export interface Checker {
  /** The last check of the present branch. */
  last(): LastCheck | undefined;
  isDue(): boolean;
  check(stopping: AbortSignal): Promise<{ size: number | null; failure: string | null }>;
}

/** Its schedule is in a file: were it in the database, the owner could put the check off for ever. */
export async function createChecker(
  { database, files }: SealParts,
  sealer: Sealer,
): Promise<Checker> {
  let kept = await files.read('check');
  let notBeforeMs = 0;
  const last = (): LastCheck | undefined =>
    sealer.head && sealer.head.branch !== kept?.branch ? undefined : kept;

  return {
    last,
    isDue() {
      const { endedAtMs = 0, tookMs = 0 } = last() ?? {};
      const pauseMs = Math.min(Math.max(tookMs / SHARE_OF_TIME, MIN_PAUSE_MS), MAX_PAUSE_MS);
      return sealer.head !== undefined && Date.now() > Math.max(endedAtMs + pauseMs, notBeforeMs);
    },
    async check(stopping) {
      const { head } = sealer;
      if (!head) return { size: null, failure: sealer.finding ?? 'Nothing is sealed yet.' };
      const startedAtMs = Date.now();
      // Stays if the check throws.
      notBeforeMs = startedAtMs + MIN_PAUSE_MS;
      const turn = kept?.turn ?? 0;
      const finding = await checkJournal(database, head, { stopping, turn });
      notBeforeMs = 0;
      const endedAtMs = Date.now();
      kept = {
        branch: head.branch,
        endedAtMs,
        tookMs: endedAtMs - startedAtMs,
        finding,
        // A share with a finding is checked again, or the next one would end the alert.
        turn: finding ? turn : turn + 1,
      };
      await files.write('check', kept);
      return { size: head.frontier.size, failure: finding ?? backDatingIn(head) };
    },
  };
}
