import type { EventType } from '../domain/journal/events.ts';
import type { JournalEvent } from '../domain/journal/read-journal.ts';
import type { Wire } from './office-api.ts';
import { readableSize, readableTime } from './readable.ts';

type Event = Wire<JournalEvent>;

const size = ({ bytes }: Event): string => readableSize(bytes ?? 0);
const why = ({ reason }: Event): string => (reason ? ` (${reason})` : '');
const until = ({ expiresAt }: Event): string =>
  typeof expiresAt === 'string' ? `, good until ${readableTime(expiresAt)}` : '';

/** Each says only what the server knows. It cannot know that a file was saved, or read. */
const WORDS: Record<EventType, (event: Event) => string> = {
  issued: (event) => `a link was made${until(event)}`,
  reissued: (event) => `a new link replaced the last one${until(event)}`,
  claimed: () => 'the link was claimed',
  spent: () => 'the link was used up, just before the last byte left',
  sent: (event) => `the server handed over every byte (${size(event)})`,
  interrupted: (event) => `the transfer broke after ${size(event)}${why(event)}`,
  resumed: () => 'whoever claimed the link resumed the transfer',
  repeated: () => 'whoever claimed the link started the transfer over',
  refused: (event) => `a request was refused${why(event)}`,
  revoked: (event) => `the link was revoked${why(event)}`,
  confirmed: () => 'the client tapped "I received it"',
  'client-added': () => 'the client was added',
  'client-renamed': () => 'the client was renamed',
  'client-exported': () => "the client's data was exported",
  'client-erased': () => 'the client was erased',
  'file-deleted': () => 'the file was deleted, as the retention policy asks',
  invited: (event) => `an invitation was made${until(event)}`,
  bound: () => 'the account accepted an invitation',
  unbound: () => 'the account was unbound',
  'document-added': (event) => `the document was stored (${size(event)})`,
  recalled: (event) => `the document was recalled${why(event)}`,
  'batch-sent': ({ batchId }) => `batch ${String(batchId)} was sent`,
  'batch-undone': ({ batchId }) => `batch ${String(batchId)} was undone before any client saw it`,
  'batch-recalled': ({ batchId }) => `batch ${String(batchId)} was recalled`,
  notified: () => 'Telegram accepted a notice for the account',
  reminded: () => 'Telegram accepted a reminder for the account',
  'notice-refused': () => 'Telegram refused a notice for the account',
  'reminder-refused': () => 'Telegram refused a reminder for the account',
  blocked: () => 'Telegram refused: the account has blocked the bot or is gone',
  'staff-added': ({ staffId, role }) =>
    `staff member ${String(staffId)} was added as ${String(role)}`,
  'staff-removed': ({ staffId }) => `staff member ${String(staffId)} was removed`,
  'role-changed': ({ staffId, role }) => `staff member ${String(staffId)} became ${String(role)}`,
  'sign-in-offered': ({ staffId }) => `a sign-in link was made for staff member ${String(staffId)}`,
  'signed-in': () => 'a staff member signed in to the console',
  'signed-out': () => 'a staff member signed out of the console',
  'webhook-requested': () => 'the bot was asked to set the webhook',
  'webhook-set': ({ url }) => `Telegram accepted the webhook ${String(url)}`,
  'webhook-refused': (event) => `the webhook was not set${why(event)}`,
  'key-added': ({ keyId, role }) => `API key ${String(keyId)} was made as ${String(role)}`,
  restored: ({ backupAt }) =>
    `Talon was restored to its backup of ${readableTime(String(backupAt))}`,
  'pause-lifted': () => 'links and notices were resumed after a restore',
  'key-revoked': ({ keyId }) => `API key ${String(keyId)} was revoked`,
};

/** An office newer than this command may have types that it has no words for. */
export function eventWords(event: Event): string {
  const words = Object.hasOwn(WORDS, event.type)
    ? WORDS[event.type as EventType](event)
    : event.type;
  const origin = [
    event.actor && `by ${event.actor.slice(0, event.actor.indexOf(':') + 9)}`,
    event.address && `from ${event.address}`,
    !event.actor && event.userAgent && `with ${event.userAgent}`,
  ].filter(Boolean);
  return origin.length > 0 ? `${words}; ${origin.join(' ')}` : words;
}
