import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { LANGUAGES } from '../../platform/text/language.ts';
import { IS_PAUSED } from '../backups/pause.ts';
import type { NoticesPolicy } from './policy.ts';

export const NOTICE_KINDS = [
  'document',
  'link-used',
  'link-changed',
  'recall',
  'reissue-limit',
  'reminder',
  'stuck',
  'binding',
  'invitation',
  'sign-in',
  'request',
  'request-reminder',
  'receipt',
  'incoming',
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** A pass has no channel for notices. Any that it is owed go with Telegram's, which drops them. */
const CARRYING_CHANNELS = ['telegram', 'email'] as const;
export type CarryingChannel = (typeof CARRYING_CHANNELS)[number];

const CHANNEL_OF_NOTICE = sql.fragment`(
  case when account_id in (select id from accounts where email is not null)
    then 'email' else 'telegram' end
)`;

/** Longer than a dispatcher can take over one message. If it dies, the notices are then due again. */
const LEASE_SECONDS = 20;
/** Keeps the statements about one message quick. Any further notices make the next message. */
const MAX_FOLDED = 5_000;

const noticeRow = z.object({
  id: z.number(),
  documentId: z.string().nullable(),
  linkId: z.number().nullable(),
  aboutAccountId: z.number().nullable(),
  invitationId: z.string().nullable(),
  /** A reminder that staff asked for. */
  isAsked: z.boolean(),
  waitedMs: z.number(),
});
export type Notice = z.output<typeof noticeRow>;

const leaseRow = z.object({
  accountId: z.number(),
  /** Both are null once the person's details are erased. */
  telegramId: z.number().nullable(),
  email: z.string().nullable(),
  language: z.enum(LANGUAGES).nullable(),
  blocked: z.boolean(),
  /** How often the oldest of the notices has failed. */
  tries: z.number(),
  notices: z.tuple([noticeRow], noticeRow),
});
/** The notices that make one message. */
export type Lease = z.output<typeof leaseRow>;

/** `atMost` limits the notices in one message, for a kind that must name each of them. */
export type Folding = Pick<NoticesPolicy, 'quietFor' | 'waitAtMost'> & { atMost?: number };

export interface LeaseTerms {
  kind: NoticeKind;
  channel: CarryingChannel;
  /** With it, an account's notices wait for the burst to end, and make one lease. */
  folding?: Folding;
  maxMessages: number;
}

/** Leases due notices by moving `due_at`, so that no other dispatcher takes them meanwhile. */
export function leaseNotices(db: Queries, terms: LeaseTerms): Promise<readonly Lease[]> {
  const { folding } = terms;
  return db.any(sql.type(leaseRow)`
    with chosen as materialized (${folding ? endedBursts(terms, folding) : oldestDue(terms)}),
    leased as (
      update notices set due_at = now() + ${LEASE_SECONDS} * interval '1 s'
      where not ${IS_PAUSED}
        and id = any(array(select id from chosen)) and settled_at is null and due_at <= now()
      returning *
    )
    select
      a.id as account_id, a.telegram_id, a.email, a.language, a.blocked_at is not null as blocked,
      max(n.tries) as tries,
      json_agg(json_build_object(
        'id', n.id, 'documentId', n.document_id, 'linkId', n.link_id,
        'aboutAccountId', n.about_account_id, 'invitationId', n.invitation_id, 'isAsked', n.is_asked,
        'waitedMs', extract(epoch from now() - n.created_at) * 1000
      ) order by n.id) as notices
    from leased n
    join accounts a on a.id = n.account_id
    group by a.id ${folding ? sql.fragment`` : sql.fragment`, n.id`}
    order by min(n.id)
  `);
}

const dueKind = z.object({ kind: z.enum(NOTICE_KINDS), channel: z.enum(CARRYING_CHANNELS) });
export type DueKind = z.output<typeof dueKind>;

/**
 * Cheap enough to ask several times a second, where a lease has to be planned anew each time.
 * A kind that only a newer release knows is left owed.
 */
export function dueKinds(db: Queries): Promise<readonly DueKind[]> {
  return db.any(sql.prepared('due_kinds', dueKind)`
    select distinct kind, ${CHANNEL_OF_NOTICE} as channel from notices
    where settled_at is null and due_at <= now() and kind = any(${sql.array(NOTICE_KINDS, 'text')})
  `);
}

function oldestDue({ kind, channel, maxMessages }: LeaseTerms): FragmentSqlToken {
  return sql.fragment`
    select id from notices
    where kind = ${kind} and settled_at is null and due_at <= now()
      and ${CHANNEL_OF_NOTICE} = ${channel}
    order by due_at
    limit ${maxMessages}
    for no key update skip locked
  `;
}

/**
 * Locks accounts rather than notices, or two dispatchers could each take half of a burst. While any of
 * an account's notices is leased or put off, newer ones wait and join it.
 */
function endedBursts(
  { kind, channel, maxMessages }: LeaseTerms,
  policy: Folding,
): FragmentSqlToken {
  return sql.fragment`
    select n.id
    from (
      select a.id
      from accounts a
      join (
        select account_id, min(due_at) as due_at from notices
        where kind = ${kind} and settled_at is null and ${CHANNEL_OF_NOTICE} = ${channel}
        group by account_id
        having max(due_at) <= now() and (
          max(created_at) <= now() - ${milliseconds(policy.quietFor)}
          or min(created_at) <= now() - ${milliseconds(policy.waitAtMost)}
        )
      ) burst on burst.account_id = a.id
      order by burst.due_at
      limit ${maxMessages}
      for no key update of a skip locked
    ) ripe, lateral (
      select id from notices
      where account_id = ripe.id and kind = ${kind} and settled_at is null
      order by id
      limit ${policy.atMost ?? MAX_FOLDED}
    ) n
  `;
}
