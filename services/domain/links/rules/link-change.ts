import { isJournalled } from '../../access/document-kinds.ts';
import type { NewEvent } from '../../journal/events.ts';
import type { BundleEntry } from '../bundles/bundle.ts';
import { eventsOf, type Attempt, type Link } from '../link.ts';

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

/** Journals an event for each of the link's documents. `own` is as for `eventsOf`. */
export function record(
  change: LinkChange,
  event: NewEvent,
  own?: (entry: BundleEntry) => Partial<NewEvent>,
): void {
  change.changed = true;
  if (!isJournalled(change.link)) return;
  change.events = change.events.concat(eventsOf(change.link, event, own));
}

export function oweNotice(change: LinkChange): void {
  change.owesNotice = isJournalled(change.link) && !change.link.inWebInbox;
}
