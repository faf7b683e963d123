import type { Cancellation } from '../domain/invitations/cancel-invitations.ts';
import type { EventType } from '../domain/journal/events.ts';
import type { JournalEvent } from '../domain/journal/read-journal.ts';
import { readableSize, readableTime } from '../platform/terminal/readable.ts';
import type { Wire } from './office-api.ts';

type Event = Wire<JournalEvent>;

const size = ({ bytes }: Event): string => readableSize(bytes ?? 0);
const why = ({ reason }: Event): string => (reason ? ` (${reason})` : '');
const until = ({ expiresAt }: Event): string =>
  typeof expiresAt === 'string' ? `, good until ${readableTime(expiresAt)}` : '';

const invitation = ({ staffId }: Event): string =>
  typeof staffId === 'string' ? `an invitation for staff member ${staffId}` : 'an invitation';
const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;
const limited = ({ clients }: Event): string =>
  typeof clients === 'number' ? `, limited to ${counted(clients, 'listed client')}` : '';

const CANCELLATIONS: Record<Cancellation['reason'] | 'upgrade', string> = {
  cancelled: '',
  renewed: ', and a new one took its place',
  unbound: ', since it could let an unbound account back',
  'maker-left': ', since its maker was removed or revoked',
  'maker-lost-right': ', since its maker may no longer give it',
  'member-removed': ', since the member was removed',
  upgrade: ' by an upgrade, since it had outlived the right to it',
};

function whyCancelled(event: Event): string {
  const reason = event.reason ?? '';
  return Object.hasOwn(CANCELLATIONS, reason)
    ? CANCELLATIONS[reason as keyof typeof CANCELLATIONS]
    : why(event);
}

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
  revoked: (event) =>
    event.reason === 'unchosen'
      ? 'the link was revoked, since the document is no longer for the account'
      : `the link was revoked${why(event)}`,
  confirmed: () => 'the client tapped "I received it"',
  'client-added': () => 'the client was added',
  'client-renamed': () => 'the client was renamed',
  'code-changed': () => "the client's code was changed",
  'contacts-changed': () => "the client's contacts were changed",
  'responsible-changed': ({ staffId }) =>
    typeof staffId === 'string'
      ? `staff member ${staffId} became responsible for the client`
      : 'the client was left without a responsible member',
  'client-exported': () => "the client's data was exported",
  'client-erased': () => 'the client was erased',
  'file-deleted': () => 'the file was deleted, as the retention policy asks',
  invited: (event) => `${invitation(event)} was made${until(event)}`,
  'invitation-cancelled': (event) => `${invitation(event)} was cancelled${whyCancelled(event)}`,
  'invitation-refused': (event) =>
    `the account was refused ${invitation(event)}` +
    (event.reason === 'other-phone' ? ', since it shared another phone number' : why(event)),
  bound: (event) => `the account accepted ${invitation(event)}`,
  unbound: ({ reason }) =>
    reason === 'left' ? 'the account left the client' : 'the account was unbound',
  'document-added': (event) => `the document was stored (${size(event)})`,
  'accounts-chosen': ({ accounts }) =>
    typeof accounts === 'number'
      ? `the document was limited to ${counted(accounts, 'chosen account')}`
      : "the document was opened to all of the client's accounts",
  recalled: (event) => `the document was recalled${why(event)}`,
  'rules-saved': () => 'patterns or folder names for batches were saved',
  'rule-forgotten': () => 'a pattern or a folder name for batches was forgotten',
  'batch-sent': ({ batchId }) => `batch ${String(batchId)} was sent`,
  'batch-undone': ({ batchId }) => `batch ${String(batchId)} was undone before any client saw it`,
  'batch-recalled': ({ batchId }) => `batch ${String(batchId)} was recalled`,
  notified: () => 'Telegram accepted a notice for the account',
  reminded: () => 'Telegram accepted a reminder for the account',
  'notice-refused': () => 'Telegram refused a notice for the account',
  'reminder-refused': () => 'Telegram refused a reminder for the account',
  blocked: () => 'Telegram refused: the account has blocked the bot or is gone',
  'staff-added': (event) =>
    `staff member ${String(event.staffId)} was added as ${String(event.role)}${limited(event)}`,
  'staff-removed': ({ staffId }) => `staff member ${String(staffId)} was removed`,
  'role-changed': ({ staffId, role }) => `staff member ${String(staffId)} became ${String(role)}`,
  'limits-changed': ({ staffId, clients }) =>
    typeof clients === 'number'
      ? `staff member ${String(staffId)} was limited to their own clients${clients > 0 ? ` and ${clients} more` : ''}`
      : `staff member ${String(staffId)} was given every client`,
  'sign-in-offered': ({ staffId }) => `a sign-in link was made for staff member ${String(staffId)}`,
  'signed-in': () => 'a staff member signed in to the console',
  'signed-out': () => 'a staff member signed out of the console',
  'webhook-requested': () => 'the bot was asked to set the webhook',
  'webhook-set': ({ url }) => `Telegram accepted the webhook ${String(url)}`,
  'webhook-refused': (event) => `the webhook was not set${why(event)}`,
  'key-added': (event) =>
    `API key ${String(event.keyId)} was made as ${String(event.role)}${limited(event)}`,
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
