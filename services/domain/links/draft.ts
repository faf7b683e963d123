import { isJournalled } from '../access/document-kinds.ts';
import type { NewEvent } from '../journal/events.ts';
import { eventOf, type Attempt, type Link } from './link.ts';

/** A link in memory, with all that must be committed together with it. The rules change drafts. */
export interface Draft {
  link: Link;
  changed: boolean;
  events: NewEvent[];
  newAttempts: Attempt[];
  /** Whether the account must be told that its link was used. */
  owesNotice: boolean;
}

export function draftOf(link: Link): Draft {
  return { link, changed: false, events: [], newAttempts: [], owesNotice: false };
}

export function record(draft: Draft, event: NewEvent): void {
  draft.changed = true;
  if (isJournalled(draft.link)) draft.events.push(eventOf(draft.link, event));
}

export function oweNotice(draft: Draft): void {
  draft.owesNotice = isJournalled(draft.link);
}
