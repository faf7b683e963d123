import { hasLostDocument } from '../domain/links/issuing/ending.ts';
import { roundUpToMinute, type Limit, type Prospect } from '../domain/links/issuing/prospect.ts';
import { wouldExhaust } from '../domain/links/rules/breaks.ts';
import type { Refusal } from '../domain/links/rules/refusal.ts';
import { subjectOf, type Subject } from '../domain/links/subject.ts';
import type { Formats } from '../platform/text/formats.ts';
import type { Message } from '../domain/links/refusal-wording.ts';
import type { Wording } from '../domain/links/page-wording.ts';

/** A refusal, with what its account would get if it asked the bot for another link. */
export type RefusalPage = Refusal & { prospect: Prospect };

export interface WordedRefusal extends Message {
  label: string;
  /** What the button asks the bot for a link to. Without it, the button only opens the bot. */
  asksFor?: Subject;
}

/** What happened to the link, and the advice that holds if a new one can be had. */
function causeOf({ reason, link }: Refusal, words: Wording, formats: Formats): Wording['busy'] {
  switch (reason) {
    case 'busy':
      if (wouldExhaust(link)) return words.busy;
      return { ...words.busy, text: `${words.busy.text} ${words.freeAgain}` };
    case 'spent':
      return words.spent(formats.time(link.sentAt ?? link.spentAt ?? link.now));
    case 'expired':
      return words.expired(formats.time(link.expiresAt));
    case 'revoked':
      if (link.revokedReason === 'restored') return words.restored;
      if (hasLostDocument(link)) {
        return { ...words.withdrawn, text: words.bundle.changed, advice: words.bundle.hasTheRest };
      }
      return link.revokedReason === 'reissued' ? words.reissued : words.withdrawn;
    case 'not-holder':
      return words.notHolder;
    default:
      return words[reason];
  }
}

export function limitText({ until }: Limit, words: Wording, formats: Formats): string {
  return until === null ? words.noSecondLink : words.limit(formats.time(roundUpToMinute(until)));
}

/** It names neither the document nor the client: a dead link may be in anybody's hands. */
export function wordRefusal(page: RefusalPage, words: Wording, formats: Formats): WordedRefusal {
  const { prospect, link, reason } = page;
  const cause = causeOf(page, words, formats);
  const openBot = { label: words.openBot };
  const ofLink = (advice: string): Message => ({ ...cause, text: `${cause.text} ${advice}` });
  // An owner who did not download the file must still learn that it got out.
  const ofDocument = ({ heading, text }: Message): Message => ({
    heading,
    text: reason === 'spent' ? `${text} ${cause.text}` : text,
  });
  switch (prospect.kind) {
    case 'open':
      return { ...ofLink(cause.advice), label: words.newLink, asksFor: subjectOf(link) };
    case 'limit':
      return { ...ofLink(limitText(prospect, words, formats)), ...openBot };
    case 'paused':
      return { ...ofLink(words.paused), ...openBot };
    case 'corrected':
      return {
        ...ofDocument(words.corrected),
        label: words.correction,
        asksFor: { documentId: prospect.correctionId },
      };
    case 'recalled':
      return { ...ofDocument(words.recalled), ...openBot };
    case 'deleted':
      return {
        ...ofDocument(words[link.documentKind === 'media' ? 'mediaDeleted' : 'deleted']),
        ...openBot,
      };
    case 'no-right':
      return { ...ofDocument(words.rightLost), ...openBot };
  }
}
