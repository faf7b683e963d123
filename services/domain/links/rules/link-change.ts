import { isJournalled } from '../../access/document-kinds.ts';
import type { NewEvent } from '../../journal/events.ts';
import { eventOf, type Attempt, type Link } from '../link.ts';

/** A link's pending change: the link as the rules have left it, and all that commits with it. */
export interface LinkChange {
  link: Link;
  /** Whether there is anything to commit. */
  changed: boolean;
  events: NewEvent[];
  newAttempts: Attempt[];
  /** Whether the link's message must now say that it was used, or is out of retries. */
  owesNotice: boolean;
}

export function beginChange(link: Link): LinkChange {
  return { link, changed: false, events: [], newAttempts: [], owesNotice: false };
}

export function record(change: LinkChange, event: NewEvent): void {
  change.changed = true;
  if (isJournalled(change.link)) change.events.push(eventOf(change.link, event));
}

export function oweNotice(change: LinkChange): void {
  change.owesNotice = isJournalled(change.link);
}
