/**
 * A link is one account's ticket to one file: a document, or a *bundle* of them in a ZIP. Its
 * promise is "one link, one claim": only whoever claimed it can finish the download, and yet a
 * broken download can be tried again.
 *
 *     free ──claim──▶ busy ──the last byte is released──▶ spent
 *       ▲              │
 *       └────break─────┴──break, past the retry cap──▶ exhausted
 *
 * - free: anybody with the token may claim it. A claim is the POST of the page's button, so a robot
 *   that follows links cannot use one up. Each claim starts an *attempt* with a secret URL.
 * - busy: an attempt is under way, and other claims are refused. The exception is an attempt that
 *   has *stalled*, as when a phone loses its network: a new claim replaces it.
 * - spent: committed just BEFORE the file's last byte is written, by `releaseLastByte` in
 *   rules/grants.ts. So nobody has the whole file while the link is free, even after a crash.
 *   The download may still be resumed, since bytes that the server wrote can be lost on the way.
 *   A bundle's link is spent earlier: before the last byte of its last document.
 * - exhausted: more than `retryCap` downloads broke, so new claims are refused.
 * - expired and revoked are not stored as states: `stateOf` derives them from the link's times.
 *
 * The terms used in this folder:
 *
 * - issuer: the service that serves downloads. Several may run at once.
 * - holder: the browser that claimed the link. Only it may use the attempt (rules/holder.ts).
 * - stream: one HTTP response, with the file or a byte range of it (rules/streams.ts).
 * - grant: a stream's permission to write up to an offset (rules/grants.ts).
 * - budget: the most requests and bytes that one attempt may use (rules/admission.ts).
 * - repeat: a further download from byte 0 within one attempt. `settleRepeats` limits them.
 * - lease: a timeout, 15 s by default. A stream's issuer must report within it, and an attempt with
 *   no open stream must open one within it.
 * - break: the last open stream ends early, or the attempt's lease runs out (rules/breaks.ts).
 * - return: a break that frees the link and counts against `retryCap`. The docs call it a retry.
 * - sent: a journal event, not a state. It follows once the whole file is written (rules/sent.ts).
 *
 * issuing/ makes and revokes links. rules/ changes a link in memory, with no I/O. storage/ reads
 * links and commits those changes. bundles/ makes a ZIP out of stored documents. Times are epoch
 * milliseconds by the database's clock.
 */
import { z } from 'zod';
import { LANGUAGES } from '../../platform/text/language.ts';
import { documentKind } from '../access/document-kinds.ts';
import type { NewEvent } from '../journal/events.ts';
import { bundle } from './bundles/bundle.ts';
import { linkTerms } from './policy.ts';

// An attempt is stored as JSON. Fields have defaults so that JSON stored without them still parses.

/** What is kept of a stream whose issuer died. See rules/sent.ts. */
const lostStream = z.object({
  id: z.string(),
  start: z.number(),
  /** The offset that it had reached when its issuer last reported. */
  position: z.number(),
  /** The offset up to which it may write. Granted bytes count against the attempt's budget. */
  granted: z.number(),
  /**
   * The furthest offset within this stream's grant at which the holder has started a new request
   * since that report. It shows that the stream got at least that far.
   */
  resumedAt: z.number().nullable().default(null),
  /** Whether the holder has started a request beyond `granted` since that report. */
  passed: z.boolean().default(false),
});
export type LostStream = z.output<typeof lostStream>;

/** An issuer process. A new `run` on the same socket means that the earlier one is dead. */
const issuerRun = z.object({ socket: z.string(), run: z.string() });
export type IssuerRun = z.output<typeof issuerRun>;

/** One open HTTP response, with the file's bytes from `start` up to `end`. */
const stream = lostStream.extend({
  end: z.number(),
  issuer: issuerRun.nullable().default(null),
  /** How many bytes it wrote that the attempt had not written before. */
  newBytes: z.number().default(0),
  /** Whether its connection has taken no byte for the length of a lease. */
  stalled: z.boolean().default(false),
  /** The issuer extends this with each report. Once it passes, the issuer is presumed dead. */
  leaseUntil: z.number(),
  /** Whether it began after the `sent` event. */
  late: z.boolean(),
  /**
   * Whether the stream is the attempt's first download of the whole file, or a repeat. Null for a
   * range, and for a first download until its last byte is granted.
   */
  copy: z.enum(['first', 'repeat']).nullable(),
});
export type Stream = z.output<typeof stream>;

const attempt = z.object({
  id: z.string(),
  secretHash: z.string(),
  network: z.string().nullable(),
  /**
   * For a claim from Android: until `until`, a request with this User-Agent counts as the holder.
   */
  android: z.object({ agentHash: z.string(), until: z.number() }).nullable().default(null),
  /** While no stream is open: the time by which one must open, or the attempt breaks. */
  leaseUntil: z.number(),
  streams: z.array(stream),
  lost: z.array(lostStream).default(() => []),
  /** Since when the holder has had no stream open, though it could have asked for one. */
  quietSince: z.number().default(0),
  /** What was made of that silence, once anything was. See rules/silence.ts. */
  silence: z.enum(['doubted', 'journalled']).nullable().default(null),
  /** The byte ranges that its streams have written, merged. */
  written: z.array(z.tuple([z.number(), z.number()])),
  /** The budget used so far: the bytes of closed streams, and the number of HTTP requests. */
  bytes: z.number(),
  requests: z.number(),
  /**
   * Whether a stream has been granted the whole file. Any further stream from byte 0 is a repeat.
   */
  copied: z.boolean(),
  repeats: z.number(),
  /** Whether it was interrupted, and has not resumed since. */
  broken: z.boolean(),
  /** Whether its break added one to the link's `returns`. Resuming subtracts that one again. */
  charged: z.boolean(),
  /** Whether a server fault hit it since it last opened a stream. A break is then not counted. */
  failed: z.boolean(),
  /** Whether an earlier attempt may have let a whole document out. See rules/broken-bundle.ts. */
  followsPartialCopy: z.boolean().default(false),
});
export type Attempt = z.output<typeof attempt>;

const time = z.number();

export const link = z.object({
  id: z.number(),
  version: z.number(),
  tokenPrefix: z.string(),
  accountId: z.number(),
  language: z.enum(LANGUAGES).nullable(),
  clientId: z.string().nullable(),
  /** Null unless the account served several clients when the link was issued. */
  clientName: z.string().nullable(),
  /** For a bundle, its last document. `subjectOf` gives what the link was asked for. */
  documentId: z.string(),
  documentKind,
  bundle: bundle.nullable(),
  /** The name, type and size of the file that is downloaded. */
  name: z.string(),
  mediaType: z.string(),
  sizeBytes: z.number(),
  wrappedKey: z.string(),
  /** Whether it was made in the web inbox, and so has no chat message. */
  inWebInbox: z.boolean(),
  policyHash: z.string(),
  terms: linkTerms,
  expiresAt: time,
  /** If this link was the last that the reissue limit allows, when the account may ask again. */
  nextLinkAt: time.nullable(),
  revokedAt: time.nullable(),
  revokedReason: z.string().nullable(),
  state: z.enum(['free', 'busy', 'spent', 'exhausted']),
  /** How many breaks have counted against `retryCap`. */
  returns: z.number(),
  spentAt: time.nullable(),
  sentAt: time.nullable(),
  attempt: attempt.nullable(),
  /** How many refusals the journal holds, by reason. */
  refusals: z.record(z.string(), z.number()),
  /** The database's clock when the link was read. The rules use it as the present time. */
  now: time,
});
export type Link = z.output<typeof link>;

export const LINK_STATES = ['free', 'busy', 'spent', 'exhausted', 'expired', 'revoked'] as const;
export type LinkState = (typeof LINK_STATES)[number];

/** A spent link shows as spent even once revoked or expired: staff must see that the file left. */
export function stateOf({ state, revokedAt, expiresAt, now }: Link): LinkState {
  if (state === 'spent') return state;
  if (revokedAt !== null) return 'revoked';
  return state === 'free' && now >= expiresAt ? 'expired' : state;
}

/** Adds the ids that every journal event about a link carries. */
export function eventOf(link: Link, event: NewEvent): NewEvent {
  return {
    clientId: link.clientId,
    accountId: link.accountId,
    documentId: link.documentId,
    linkId: link.id,
    attemptId: link.attempt?.id,
    tokenPrefix: link.tokenPrefix,
    policyHash: link.policyHash,
    ...event,
  };
}
