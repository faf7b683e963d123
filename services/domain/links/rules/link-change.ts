import { isJournalled } from '../../access/document-kinds.ts';
import type { DocumentFacts, NewEvent } from '../../journal/events.ts';
import type { BundleEntry } from '../bundles/bundle.ts';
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

/** Journals an event for each of the link's documents. `own` gives what differs among a bundle's. */
export function record(
  change: LinkChange,
  event: NewEvent,
  own?: (entry: BundleEntry) => DocumentFacts,
): void {
  change.changed = true;
  if (!isJournalled(change.link)) return;
  const { link } = change;
  const documents = link.bundle?.entries.map((entry) => ({
    documentId: entry.id,
    ...own?.(entry),
  }));
  change.events.push(eventOf(link, { ...event, documents }));
}

export function oweNotice(change: LinkChange): void {
  change.owesNotice = isJournalled(change.link) && !change.link.inWebInbox;
}
