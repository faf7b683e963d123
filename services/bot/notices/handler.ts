import type { FormattedString } from '@grammyjs/parse-mode';
import type { NewEvent } from '../../domain/journal/events.ts';
import type { DocumentNews } from '../../domain/notices/document-news.ts';
import type {
  CarryingChannel,
  Folding,
  Lease,
  Notice,
  NoticeKind,
} from '../../domain/notices/lease-notices.ts';
import type { RecallNews } from '../../domain/notices/recall-news.ts';
import type { Outcome } from '../../domain/notices/settle-notices.ts';
import type { RequestNews } from '../../domain/requests/request-news.ts';
import type { BotMessage } from '../message.ts';
import type { Reader } from '../reader.ts';

export interface WordedNotice<Message = BotMessage> {
  message: Message;
  /** The id of a message to rewrite, instead of sending a new one. */
  replaces?: number;
  /** Runs once the channel has taken the message. If it fails, the message is sent again. */
  onSent?: () => Promise<void>;
  /** The notices that the message tells of, if not all. The others are dropped. */
  covers?: readonly Notice[];
  /** The journal's entry for each of them. */
  eventOf?: (notice: Notice, outcome: Exclude<Outcome, 'dropped'>) => NewEvent;
}

/** Words one kind of notice. The dispatcher does the rest: leases, rates, retries and outcomes. */
export interface NoticeHandler<To = Reader, Message = BotMessage> {
  /** With it, `word` gets an account's whole burst; without it, one notice at a time. */
  folding?: Folding;
  /** Waits until a rush of downloads is over. */
  yields?: true;
  /** It is about a client, and goes to other members if this one turns out not to get it. */
  forStaff?: true;
  /** Undefined when there is no longer anything to say. */
  word: (
    reader: To,
    notices: readonly [Notice, ...Notice[]],
  ) => Promise<WordedNotice<Message> | undefined>;
}

/** A handler's `word`, for news that a reminder repeats. */
export type WordNews<To, Message> = (
  reader: To,
  notices: readonly Notice[],
) => Promise<WordedNotice<Message> | undefined>;

/** Null for a kind that the channel does not carry. Such a notice is dropped. */
export type NoticeHandlers<To = Reader, Message = BotMessage> = Record<
  NoticeKind,
  NoticeHandler<To, Message> | null
>;

/** How a channel words the notices that every channel carries. What they tell is decided once. */
export interface Voice<To, Message> {
  documents(reader: To, news: DocumentNews, heading: string): Message | Promise<Message>;
  requests(reader: To, news: RequestNews, heading: string): Message | Promise<Message>;
  recalls(
    reader: To,
    news: readonly RecallNews[],
    terms: { nameClients: boolean },
  ): Message | Promise<Message>;
  /** The first paragraph is the heading. */
  toStaff(paragraphs: readonly (FormattedString | string)[]): Message;
  /** What a member types or opens to reach the console. */
  consoleAt: string;
}

/** How a channel gets its messages out. */
export interface Carrier<To, Message> {
  channel: CarryingChannel;
  /** Messages of one kind that go out at once. A crash repeats no more than these. */
  maxInFlight: number;
  handlers: NoticeHandlers<To, Message>;
  /** Undefined if the account has no address in this channel, as after an erasure. */
  readerOf(lease: Lease): To | undefined;
  /** Waits briefly for room to write. If none comes, says in how many ms to try again. */
  turn(reader: To, stopping: AbortSignal): Promise<number | undefined>;
  /** Throws when another try could end differently. */
  send(reader: To, worded: WordedNotice<Message>): Promise<Outcome>;
  /** Notes a failure. Returns how long the other side has asked Talon to wait, if it has. */
  heed(reader: To, failure: unknown): number | undefined;
}
