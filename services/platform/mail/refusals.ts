/** So many different messages, with none accepted between them, show that the server is at fault. */
const REFUSED_BY_SERVER = 3;
/** A throttled server lets mail through one at a time, so its last two messages would look bad. */
const ACCEPTS_TO_TRUST = 3;
/** Bounds the memory of a long outage. */
const MAX_REMEMBERED = 10_000;

export interface Refusals {
  noteAccepted(message: string): void;
  /** Whose fault this refusal shows it to be. */
  noteRefused(message: string): 'message' | 'server' | 'unknown';
}

/**
 * A server's words do not tell a bad message from a blocked sender: "rejected as spam" is said of
 * both. What it does with other mail tells. A message is at fault if it is refused both before and
 * after another was accepted, by a server that has not just been at fault itself. `message` is any
 * text that stays the same between tries.
 */
export function createRefusals(): Refusals {
  let beforeAccepted = new Set<string>();
  let sinceAccepted = new Set<string>();
  let acceptsToTrust = 0;
  return {
    noteAccepted(message) {
      acceptsToTrust = Math.max(0, acceptsToTrust - 1);
      if (sinceAccepted.size > 0) [beforeAccepted, sinceAccepted] = [sinceAccepted, new Set()];
      if (acceptsToTrust > 0) beforeAccepted.clear();
      beforeAccepted.delete(message);
    },
    noteRefused(message) {
      const isRepeat = sinceAccepted.has(message);
      if (sinceAccepted.size < MAX_REMEMBERED) sinceAccepted.add(message);
      if (sinceAccepted.size < REFUSED_BY_SERVER) {
        return beforeAccepted.has(message) ? 'message' : 'unknown';
      }
      acceptsToTrust = ACCEPTS_TO_TRUST;
      // A repeat says nothing new. If it paused the server, three bad messages could starve the rest.
      return isRepeat ? 'unknown' : 'server';
    },
  };
}
