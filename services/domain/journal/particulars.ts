import type { Language } from '../../platform/text/language.ts';
import { keyRole, type KeyRole } from '../access/roles.ts';
import { PARTICULARS_WORDING } from './particulars-wording.ts';
import type { JournalEvent } from './read-journal.ts';

/** How the console or the terminal writes these. */
interface Notation {
  size(bytes: number): string;
  time(instant: Date): string;
  role(role: KeyRole): string;
}

/** In an event's details, null stands for all. */
const isCount = (value: unknown): value is number | null =>
  value === null || typeof value === 'number';

/** What an event says besides its type: whom it is about, why, how much and until when. */
export function eventParticulars(
  event: Pick<JournalEvent, 'type' | 'reason' | 'bytes' | 'names' | 'undelivered'> &
    Record<string, unknown>,
  language: Language,
  notation: Notation,
): string[] {
  const { reasons, until, nobody, clients, accounts, bundled, mayBeWhole } =
    PARTICULARS_WORDING[language];
  const { type, reason, bytes, expiresAt, names } = event;
  const given = keyRole.safeParse(event.role).data;
  return [
    names.subject,
    names.incoming,
    type === 'responsible-changed' && event.staffId === null && nobody,
    given && notation.role(given),
    isCount(event.clients) && clients(event.clients),
    type !== 'client-erased' && isCount(event.accounts) && accounts(event.accounts),
    reason && (reasons[`${type} ${reason}`] ?? reasons[reason] ?? reason),
    bytes !== null && notation.size(bytes),
    type === 'put-off' && PARTICULARS_WORDING[language].putOffUntil(String(event.until)),
    event.mayBeWhole === true && mayBeWhole,
    typeof event.bundled === 'number' && bundled(event.bundled),
    typeof expiresAt === 'string' &&
      !event.undelivered &&
      until(notation.time(new Date(expiresAt))),
  ].flatMap((each) => each || []);
}
