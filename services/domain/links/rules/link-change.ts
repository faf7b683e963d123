import { isJournalled } from '../../access/document-kinds.ts';
import type { NewEvent } from '../../journal/events.ts';
import { eventOf, type Attempt, type Link } from '../link.ts';

/** A link in memory, with all that must be committed together with it. The rules change drafts. */
export interface LinkChange {
  link: Link;
  changed: boolean;
  events: NewEvent[];
  newAttempts: Attempt[];
  /** Whether the account must be told that its link was used. */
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
