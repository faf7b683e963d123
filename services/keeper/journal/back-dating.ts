// An event that is appended with an old time changes nothing that was sealed, so no hash shows it.
// The keeper knows when it last had every event, and a true event cannot be much older than that.
import type { Anchor } from './journal-files.ts';

/** Allows for a long transaction, and for the database's clock. */
const SLACK_MS = 3_600_000;
/** The event is sealed, marked `sealedAfterwards`, and cannot be undone, so the finding must lapse. */
const REPORTED_FOR_MS = 24 * 3_600_000;

/** Null during the first sealing of a branch, whose events may be of any age. */
export const earliestTrueTime = ({ caughtUpAtMs }: Anchor): string | null =>
  caughtUpAtMs === undefined ? null : new Date(caughtUpAtMs - SLACK_MS).toISOString();

export function backDatingIn({ backDated }: Anchor): string | null {
  if (!backDated || Date.now() > backDated.foundAtMs + REPORTED_FOR_MS) return null;
  return `Event ${backDated.eventId} was back-dated: it appeared over an hour after its own time.`;
}
