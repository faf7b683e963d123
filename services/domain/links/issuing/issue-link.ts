import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { DeadlineError } from '../../../platform/deadline.ts';
import { statement, type Database, type Queries } from '../../../platform/postgres/database.ts';
import { accountMayHave } from '../../access/account-rights.ts';
import { planBundle, type BundlePlan, type Locale } from '../bundles/plan-bundle.ts';
import type { Link } from '../link.ts';
import type { LinkTerms } from '../policy.ts';
import { hasLease, isStalled } from '../rules/breaks.ts';
import { MESSAGE_DEADLINE_MS } from '../storage/undelivered.ts';
import { isInSubject } from '../subject.ts';
import { endingOf } from './ending.ts';
import { holdRights } from './hold-rights.ts';
import { insertLink } from './insert-link.ts';
import { readHistory } from './link-history.ts';
import type { Limit } from './prospect.ts';
import { refuseTap } from './refuse-tap.ts';
import { limitOf, successionOf } from './reissue-limit.ts';
import { revokeLinks } from './revoke-links.ts';

export type LinkOrder = Asking & ({ documentId: string } | { sendingId: string; locale: Locale });

interface Asking {
  accountId: number;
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
  /** For a link made in the web inbox, its token. Such a link has no message to settle. */
  webToken?: string;
}

export type Issuance =
  /** The caller sends the token, and then calls `settleMessage`. */
  | { kind: 'issued'; token: string; link: Link }
  /** Also returned for an unknown document, so that nobody can probe which documents exist. */
  | { kind: 'no-right' }
  | { kind: 'duplicate' }
  | { kind: 'busy'; link: Link }
  /** `link` is the account's last one to a document that has reached the limit. */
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

const isDownloading = (link: Link): boolean =>
  hasLease(link) && link.sentAt === null && !isStalled(link);

/** Whether a link gives just what is asked for now. */
function isSameFile({ bundle }: Link, plan: BundlePlan | undefined): boolean {
  const idsOf = (file?: { entries: { id: string }[] } | null): string =>
    String(file?.entries.map(({ id }) => id));
  return idsOf(bundle) === idsOf(plan);
}

/** Revokes the links that a new one replaces. False if one has changed since it was read. */
async function replace(tx: Queries, links: readonly Link[]): Promise<boolean> {
  if (links.length === 0) return true;
  const linkIds = links.map(({ id }) => id);
  const { rowCount } = await tx.query(sql.unsafe`
    select from links
    join ${sql.unnest(
      links.map(({ id, version }) => [id, version]),
      ['int8', 'int4'],
    )} as read (id, version)
      using (id, version)
    where id = any(${sql.array(linkIds, 'int8')})
    for no key update of links
  `);
  if (rowCount < links.length) return false;
  await revokeLinks(tx, { linkIds }, { reason: 'reissued' });
  return true;
}

/** Undefined means that the caller must try again. */
async function tryToIssue(tx: Queries, order: LinkOrder): Promise<Issuance | undefined> {
  const { accountId, terms } = order;
  const { hasRight, paused } = await holdRights(tx, order);
  if (paused) {
    const isOwn = sql.fragment`${isInSubject(order)} and ${accountMayHave(accountId, 'd.id')}`;
    await refuseTap(tx, isOwn, { accountId, reason: 'paused' });
    return { kind: 'paused' };
  }
  if (!hasRight) {
    await refuseTap(tx, isInSubject(order), { accountId, reason: 'no-right' });
    return { kind: 'no-right' };
  }

  const plan = 'sendingId' in order ? await planBundle(tx, order) : undefined;
  const documentIds = 'sendingId' in order ? plan!.entries.map(({ id }) => id) : [order.documentId];
  const { documents, previous, answered } = await readHistory(tx, order, documentIds);
  if (answered) return { kind: 'duplicate' };
  if (documents.some(({ message }) => message === 'pending')) return undefined;

  const live = previous.filter(({ revokedAt }) => revokedAt === null);
  const [unsent] = documents.every(({ message }) => message === 'lost') ? live : [];
  const token =
    unsent && isSameFile(unsent, plan) && !endingOf(unsent) && order.unsent?.get(unsent.id);
  if (token) {
    await tx.query(statement`
      update links set message = 'pending', request_key = ${order.requestKey} where id = ${unsent.id}
    `);
    return { kind: 'issued', token, link: unsent };
  }

  const limit = limitOf(documents, terms);
  if (limit) {
    const link = previous.find(({ id }) => id === limit.linkId)!;
    const { id: linkId, tokenPrefix, policyHash } = link;
    const tap = { accountId, reason: 'reissue-limit', linkId, tokenPrefix, policyHash } as const;
    await refuseTap(tx, sql.fragment`d.id = any(${sql.array(limit.documentIds, 'uuid')})`, tap);
    return { kind: 'limit', until: limit.until, link };
  }
  const busy = live.findLast(isDownloading);
  if (busy && !live.some(({ id }) => id === order.mayCut)) return { kind: 'busy', link: busy };
  // If a link has changed since it was read, start again: a claim may have made it busy.
  if (!(await replace(tx, live))) return undefined;
  const successions = documents.map((each) => successionOf(each, terms, previous[0]?.now ?? 0));
  return { kind: 'issued', ...(await insertLink(tx, order, successions, plan)) };
}

/**
 * Makes a link to a document that the account may have, or to a bundle of those that it may have of
 * a sending. It replaces every live link of the account that has any of those documents.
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
