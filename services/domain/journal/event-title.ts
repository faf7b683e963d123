import type { Language, Translated } from '../../platform/text/language.ts';
import { EVENT_WORDING } from './event-wording.ts';
import type { EventType } from './events.ts';
import type { JournalEvent } from './read-journal.ts';

type Facts = Pick<JournalEvent, 'type' | 'reason' | 'undelivered'>;

const UNDELIVERED: Translated<{ made: (links: number) => string; revoked: string }> = {
  en: {
    made: (links) =>
      `Telegram did not accept the message with the link${links > 1 ? ` (links made: ${links})` : ''}`,
    revoked: 'The undelivered link was cancelled',
  },
  ru: {
    made: (links) =>
      `Telegram не принял сообщение со ссылкой${links > 1 ? ` (создано ссылок: ${links})` : ''}`,
    revoked: 'Недоставленная ссылка аннулирована',
  },
};

const SENT_WITH_GAP: Translated<string> = {
  en: 'The file counts as handed over, with a gap in the record',
  ru: 'Файл считается переданным, но часть передачи не учтена',
};

const PRESUMED_SENT: Translated<string> = {
  en: 'The file was probably handed over, but the server cannot tell',
  ru: 'Файл, вероятно, передан, но сервер не может этого подтвердить',
};

const isUndeliveredIssue = ({ type, undelivered }: Facts): boolean =>
  undelivered && (type === 'issued' || type === 'reissued');

const isUndeliveredRevocation = ({ type, undelivered }: Facts): boolean =>
  undelivered && type === 'revoked';

/** What happened. A type without words, as from a later release, stands as it is. */
export function eventTitle(event: Facts & { links?: unknown }, language: Language): string {
  if (isUndeliveredIssue(event)) return UNDELIVERED[language].made(Number(event.links ?? 1));
  if (isUndeliveredRevocation(event)) return UNDELIVERED[language].revoked;
  if (event.reason === 'gap-not-asked-for') return PRESUMED_SENT[language];
  if (event.type === 'sent' && event.reason !== null) return SENT_WITH_GAP[language];
  const titles = EVENT_WORDING[language];
  return Object.hasOwn(titles, event.type) ? titles[event.type as EventType] : event.type;
}

/**
 * One document's events as its history. While Telegram fails, a try may make a link and revoke the
 * one before. The client saw none of them, so an account's run of them is one event with `links`.
 */
export function foldUndelivered(events: readonly JournalEvent[]): JournalEvent[] {
  const history: JournalEvent[] = [];
  const runs = new Map<number | null, JournalEvent & { links: number }>();
  for (const event of events) {
    if (isUndeliveredRevocation(event)) continue;
    const run = runs.get(event.account);
    if (!isUndeliveredIssue(event)) {
      runs.delete(event.account);
      history.push(event);
    } else if (run) {
      run.links += 1;
    } else {
      const first = { ...event, links: 1 };
      runs.set(event.account, first);
      history.push(first);
    }
  }
  return history;
}
