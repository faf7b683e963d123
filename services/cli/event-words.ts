import { eventTitle } from '../domain/journal/event-title.ts';
import { eventParticulars } from '../domain/journal/particulars.ts';
import type { JournalEvent } from '../domain/journal/read-journal.ts';
import { readableSize, readableTime } from '../platform/terminal/readable.ts';
import type { Wire } from './office-api.ts';

const NOTATION = { size: readableSize, time: readableTime, role: String };

/** The console's words, with the ids that other commands take. */
export function eventWords(event: Wire<JournalEvent>): string {
  const { staffId, keyId, batchId, subscriptionId, url, backupAt } = event;
  const title = eventTitle(event, 'en');
  const particulars = [
    ...eventParticulars(event, 'en', NOTATION),
    ...[staffId, keyId, batchId, subscriptionId, url].filter((each) => typeof each === 'string'),
    ...(typeof backupAt === 'string' ? [readableTime(backupAt)] : []),
  ];
  const words = particulars.length > 0 ? `${title} (${particulars.join(', ')})` : title;
  const origin = [
    event.actor && `by ${event.actor.slice(0, event.actor.indexOf(':') + 9)}`,
    event.address && `from ${event.address}`,
    !event.actor && event.userAgent && `with ${event.userAgent}`,
  ].filter(Boolean);
  return origin.length > 0 ? `${words}; ${origin.join(' ')}` : words;
}
