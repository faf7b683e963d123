import type { NewEvent } from '../../domain/journal/events.ts';
import type { Folding, Notice, NoticeKind } from '../../domain/notices/lease-notices.ts';
import type { Outcome } from '../../domain/notices/settle-notices.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';

export interface WordedNotice {
  message: BotMessage;
  /** The id of a message to rewrite, instead of sending a new one. */
  replaces?: number;
  /** Runs once Telegram has taken the message. If it fails, the message is sent again. */
  onSent?: () => Promise<void>;
  /** The notices that the message tells of, if not all. The others are dropped. */
  covers?: readonly Notice[];
  /** The journal's entry for each of them. */
  eventOf?: (notice: Notice, outcome: Exclude<Outcome, 'dropped'>) => NewEvent;
}

/** Words one kind of notice. The dispatcher does the rest: leases, rates, retries and outcomes. */
export interface NoticeHandler {
  /** With it, `word` gets an account's whole burst; without it, one notice at a time. */
  folding?: Folding;
  /** Only trickles while more of its kind keep coming, and so leaves the processor to their cause. */
  yields?: true;
  /** It is about a client, and goes to other members if this one turns out not to get it. */
  forStaff?: true;
  /** Undefined when there is no longer anything to say. */
  word(reader: Reader, notices: readonly [Notice, ...Notice[]]): Promise<WordedNotice | undefined>;
}

export type NoticeHandlers = Record<NoticeKind, NoticeHandler>;
