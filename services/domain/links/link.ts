import { z } from 'zod';
import { LANGUAGES } from '../../platform/text/language.ts';
import { documentKind } from '../access/document-kinds.ts';
import type { NewEvent } from '../journal/events.ts';
import { linkTerms } from './policy.ts';

// Every time in this folder is in epoch milliseconds by the database's clock.

/** One open response of an attempt. */
const stream = z.object({
  id: z.string(),
  start: z.number(),
  end: z.number(),
  /** How far it had written when it last reported. */
  position: z.number(),
  /** How far it may write before it asks again. Granted bytes count against the budget. */
  granted: z.number(),
  leaseUntil: z.number(),
  /** Whether it began after the file was sent. */
  late: z.boolean(),
  /** Whether it is the attempt's one copy from first byte to last, or one of its repeats. */
  copy: z.enum(['first', 'repeat']).nullable(),
});
export type Stream = z.output<typeof stream>;

const attempt = z.object({
  id: z.string(),
  secretHash: z.string(),
  network: z.string().nullable(),
  /** The lease while no stream is open. */
  leaseUntil: z.number(),
  streams: z.array(stream),
  written: z.array(z.tuple([z.number(), z.number()])),
  /** The budget used by streams that have closed. */
  bytes: z.number(),
  requests: z.number(),
  /** Whether one stream has been granted the whole file. */
  copied: z.boolean(),
  repeats: z.number(),
  /** Whether the journal's last word on it is `interrupted`. */
  broken: z.boolean(),
  /** Whether its break raised the link's count of returns, which a resume takes back. */
  charged: z.boolean(),
  /** Whether the server has failed it since its last request, so that a break costs nothing. */
  failed: z.boolean(),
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
  documentId: z.string(),
  documentKind,
  name: z.string(),
  sizeBytes: z.number(),
  wrappedKey: z.string(),
  policyHash: z.string(),
  terms: linkTerms,
  expiresAt: time,
  revokedAt: time.nullable(),
  revokedReason: z.string().nullable(),
  state: z.enum(['free', 'busy', 'spent', 'exhausted']),
  returns: z.number(),
  spentAt: time.nullable(),
  sentAt: time.nullable(),
  attempt: attempt.nullable(),
  refusals: z.record(z.string(), z.number()),
  /** The database's clock when the link was read. Every decision on this copy is made as of then. */
  now: time,
});
export type Link = z.output<typeof link>;

export const LINK_STATES = ['free', 'busy', 'spent', 'exhausted', 'expired', 'revoked'] as const;
export type LinkState = (typeof LINK_STATES)[number];

/** A spent link stays spent whatever follows: that the file went out is the fact that matters. */
export function stateOf({ state, revokedAt, expiresAt, now }: Link): LinkState {
  if (state === 'spent') return state;
  if (revokedAt !== null) return 'revoked';
  return state === 'free' && now >= expiresAt ? 'expired' : state;
}

/** What every event about a link carries. */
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
