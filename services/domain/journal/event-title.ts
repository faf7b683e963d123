import type { Language, Translated } from '../../platform/text/language.ts';
import { EVENT_WORDING } from './event-wording.ts';
import type { EventType } from './events.ts';
import type { JournalEvent } from './read-journal.ts';

type Facts = Pick<JournalEvent, 'type' | 'reason' | 'undelivered'>;

const UNDELIVERED: Translated<{ made: (tries: number) => string; revoked: string }> = {
  en: {
    made: (tries) =>
      `Telegram did not accept the message with the link${tries > 1 ? ` (tries: ${tries})` : ''}`,
    revoked: 'The undelivered link was cancelled',
  },
  ru: {
    made: (tries) =>
      `Telegram не принял сообщение со ссылкой${tries > 1 ? ` (попыток: ${tries})` : ''}`,
    revoked: 'Недоставленная ссылка аннулирована',
  },
};

const SENT_WITH_GAP: Translated<string> = {
  en: 'The file counts as handed over, with a gap in the record',
  ru: 'Файл считается переданным, но часть передачи не учтена',
};

const isUndeliveredIssue = ({ type, undelivered }: Facts): boolean =>
  undelivered && (type === 'issued' || type === 'reissued');

const isUndeliveredRevocation = ({ type, undelivered }: Facts): boolean =>
  undelivered && type === 'revoked';

/** What happened. A type without words, as from a later release, stands as it is. */
export function eventTitle(event: Facts & { tries?: unknown }, language: Language): string {
  if (isUndeliveredIssue(event)) return UNDELIVERED[language].made(Number(event.tries ?? 1));
  if (isUndeliveredRevocation(event)) return UNDELIVERED[language].revoked;
  if (event.type === 'sent' && event.reason !== null) return SENT_WITH_GAP[language];
  const titles = EVENT_WORDING[language];
  return Object.hasOwn(titles, event.type) ? titles[event.type as EventType] : event.type;
}

/**
 * One document's events as its history. While Telegram fails, each try makes a link and revokes the
 * one before. The client saw none of them, so an account's run of them is one event with `tries`.
 */
export function foldUndelivered(events: readonly JournalEvent[]): JournalEvent[] {
  const history: JournalEvent[] = [];
  const runs = new Map<number | null, JournalEvent & { tries: number }>();
  for (const event of events) {
    if (isUndeliveredRevocation(event)) continue;
    const run = runs.get(event.account);
    if (!isUndeliveredIssue(event)) {
      runs.delete(event.account);
      history.push(event);
    } else if (run) {
      run.tries += 1;
    } else {
      const first = { ...event, tries: 1 };
      runs.set(event.account, first);
      history.push(first);
    }
  }
  return history;
}
