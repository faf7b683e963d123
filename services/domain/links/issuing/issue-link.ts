import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { z } from 'zod';
import { DeadlineError } from '../../../platform/deadline.ts';
import { milliseconds } from '../../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../../platform/secrets.ts';
import { accountOwns } from '../../access/account-rights.ts';
import { IS_PAUSED } from '../../backups/pause.ts';
import { recordEvents } from '../../journal/events.ts';
import { hasLease, isStalled } from '../rules/breaks.ts';
import { eventOf, link, type Link } from '../link.ts';
import { LINK_JSON, LINK_TABLES } from '../storage/link-json.ts';
import type { LinkTerms } from '../policy.ts';
import { MESSAGE_DEADLINE_MS } from '../storage/undelivered.ts';
import { endingOf } from './ending.ts';
import { readHistory } from './link-history.ts';
import type { Limit } from './prospect.ts';
import { refuseTap } from './refuse-tap.ts';
import { revokeLinks } from './revoke-links.ts';

export interface LinkOrder {
  accountId: number;
  documentId: string;
  /** Identifies the tap or message, so that an update delivered twice makes only one link. */
  requestKey: string;
  terms: LinkTerms;
  /** The id of a busy link, if the account has agreed to cut its download short. */
  mayCut?: number;
  /**
   * By link id, the tokens whose messages Telegram did not accept. The bot keeps them in memory to
   * send them again.
   */
  unsent?: { get(linkId: number): string | undefined };
}

export type Issuance =
  /** The caller sends the token, and then calls `settleMessage`. */
  | { kind: 'issued'; token: string; link: Link }
  /** Also returned for an unknown document, so that nobody can probe which documents exist. */
  | { kind: 'no-right' }
  | { kind: 'duplicate' }
  | { kind: 'busy'; link: Link }
  /** `link` is the account's last one. */
  | (Limit & { link: Link })
  /** Talon issues no links after a restore, until an admin lifts the pause. */
  | { kind: 'paused' };

export const ISSUANCE_KINDS: Issuance['kind'][] = [
  'issued',
  'no-right',
  'duplicate',
  'busy',
  'limit',
  'paused',
];

interface Succession {
  previousId: number | null;
  counted: boolean;
  nextLinkAt?: number;
}

async function insertLink(
  tx: Queries,
  { accountId, documentId, requestKey, terms }: LinkOrder,
  { previousId, counted, nextLinkAt }: Succession,
): Promise<Issuance> {
  const token = mintSecret();
  const termsJson = JSON.stringify(terms);
  const policyHash = hash('sha256', termsJson, 'hex').slice(0, 16);
  // A statement cannot see the rows that it inserts. So the CTEs `links` and `link_policies` shadow
  // their tables, and LINK_JSON reads the new rows from them.
  const issued = await tx.oneFirst(sql.prepared('insert_link', z.object({ link }))`
    with kept as (
      insert into link_policies (hash, terms) values (${policyHash}, ${termsJson}::jsonb)
      on conflict do nothing
    ),
    links as (
      insert into links (
        token_hash, account_id, document_id, previous_id, policy_hash, request_key, counted,
        expires_at, next_link_at, client_name
      ) values (
        decode(${hashSecret(token)}, 'hex'), ${accountId}, ${documentId}, ${previousId},
        ${policyHash}, ${requestKey}, ${counted},
        date_trunc('milliseconds', clock_timestamp()) + ${milliseconds(terms.ttlMs)},
        to_timestamp(${nextLinkAt ?? null}::float8 / 1000),
        (
          select c.name from documents d join clients c on c.id = d.client_id
          where d.id = ${documentId}
            and (select count(*) from bindings b where ${accountOwns(accountId, 'b')}) > 1
        )
      )
      returning *
    ),
    link_policies (hash, terms) as (values (${policyHash}, ${termsJson}::jsonb))
    select ${LINK_JSON} as link from ${LINK_TABLES}
  `);
  const details = { expiresAt: new Date(issued.expiresAt).toISOString(), previousLink: previousId };
  await recordEvents(tx, [eventOf(issued, { type: previousId ? 'reissued' : 'issued', details })]);
  return { kind: 'issued', token, link: issued };
}

/** Undefined means that the caller must try again. */
async function tryToIssue(tx: Queries, order: LinkOrder): Promise<Issuance | undefined> {
  const { accountId, documentId, terms } = order;
  // The advisory lock serialises an account's taps on a document, so none slips past the limit.
  const { hasRight, paused } = await tx.one(sql.prepared(
    'hold_right',
    z.object({ hasRight: z.boolean(), paused: z.boolean(), turn: z.unknown() }),
  )`
    select pg_advisory_xact_lock(hashtextextended(${documentId}::uuid::text, ${accountId})) as turn,
      hold_right(${accountId}, ${documentId}) as has_right, ${IS_PAUSED} as paused
  `);
  if (paused) {
    if (hasRight) await refuseTap(tx, { accountId, documentId, reason: 'paused' });
    return { kind: 'paused' };
  }
  if (!hasRight) {
    await refuseTap(tx, { accountId, documentId, reason: 'no-right' });
    return { kind: 'no-right' };
  }

  const { live, message, answered, countedUntil } = await readHistory(tx, order);
  if (answered) return { kind: 'duplicate' };
  if (!live) return insertLink(tx, order, { previousId: null, counted: false });
  if (message === 'pending') return undefined;

  const token = message === 'lost' && !endingOf(live) && order.unsent?.get(live.id);
  if (token) {
    await tx.query(statement`
      update links set message = 'pending', request_key = ${order.requestKey} where id = ${live.id}
    `);
    return { kind: 'issued', token, link: live };
  }

  const counted = message === 'delivered';
  if (counted && countedUntil.length >= terms.reissueCount) {
    const { id: linkId, tokenPrefix, policyHash } = live;
    const reason = 'reissue-limit';
    await refuseTap(tx, { accountId, documentId, reason, linkId, tokenPrefix, policyHash });
    return { kind: 'limit', until: countedUntil[terms.reissueCount - 1] ?? null, link: live };
  }
  const isDownloading = hasLease(live) && live.sentAt === null && !isStalled(live);
  if (isDownloading && order.mayCut !== live.id) return { kind: 'busy', link: live };
  // If the link has changed since it was read, start again: a claim may have made it busy.
  const unchanged = await tx.exists(sql.unsafe`
    select from links where id = ${live.id} and version = ${live.version} for no key update
  `);
  if (!unchanged) return undefined;
  await revokeLinks(tx, { linkId: live.id }, { reason: 'reissued' });
  const counting = counted ? [live.now + terms.reissueWindowMs, ...countedUntil] : countedUntil;
  const nextLinkAt = counting[terms.reissueCount - 1];
  return insertLink(tx, order, { previousId: live.id, counted, nextLinkAt });
}

/**
 * Checks that the account may have the document, and makes a link that replaces its previous one.
 *
 * If the previous link's message is still being sent, this waits for the outcome. If that message
 * was delivered, a repeat of the same Telegram update gets `duplicate`. If it was lost, the same
 * link is returned when `order.unsent` has its token. Otherwise a new link is made, which does not
 * count towards the reissue limit.
 */
export async function issueLink(database: Database, order: LinkOrder): Promise<Issuance> {
  const deadline = Date.now() + 2 * MESSAGE_DEADLINE_MS;
  for (let pauseMs = 5; Date.now() < deadline; pauseMs = Math.min(250, pauseMs * 2)) {
    const issuance = await database.transaction((tx) => tryToIssue(tx, order));
    if (issuance) return issuance;
    await sleep(pauseMs);
  }
  throw new DeadlineError();
}

/** Records the id that Telegram gave a link's message, or null if the message did not get there. */
export async function settleMessage(
  queries: Queries,
  linkId: number,
  messageId: number | null,
): Promise<void> {
  await queries.query(statement`
    update links
    set message = ${messageId === null ? 'lost' : 'delivered'}, message_id = ${messageId}
    where id = ${linkId}
  `);
}
