/** So many different messages, with none accepted between them, show that the server is at fault. */
const REFUSED_BY_SERVER = 3;
/** Bounds the memory of a long outage. A message that is left out is only tried for longer. */
const MAX_REMEMBERED = 10_000;

export interface Refusals {
  noteAccepted(message: string): void;
  /** Says whether the fault is now known to be this message's own. */
  noteRefused(message: string): boolean;
}

/**
 * A server's words do not tell a bad message from a blocked sender: "rejected as spam" is said of
 * both. What it does with other mail tells. A message is at fault if it is refused both before and
 * after another was accepted. `message` is any text that stays the same between tries.
 */
export function createRefusals(): Refusals {
  let beforeAccepted = new Set<string>();
  let sinceAccepted = new Set<string>();
  return {
    noteAccepted(message) {
      if (sinceAccepted.size > 0) [beforeAccepted, sinceAccepted] = [sinceAccepted, new Set()];
      beforeAccepted.delete(message);
    },
    noteRefused(message) {
      if (sinceAccepted.size < MAX_REMEMBERED) sinceAccepted.add(message);
      return beforeAccepted.has(message) && sinceAccepted.size < REFUSED_BY_SERVER;
    },
  };
}
