import { hash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import { z } from 'zod';
import { DeadlineError } from '../../../platform/deadline.ts';
import { milliseconds } from '../../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../../platform/postgres/database.ts';
import { hashSecret, mintSecret } from '../../../platform/secrets.ts';
import { IS_PAUSED } from '../../backups/pause.ts';
import { recordEvents } from '../../journal/events.ts';
import { hasLease } from '../rules/breaks.ts';
import { eventOf, link, type Link } from '../link.ts';
import { LINK_JSON, LINK_TABLES } from '../storage/link-json.ts';
import type { LinkTerms } from '../policy.ts';
import { currentLink } from '../storage/read-links.ts';
import { refuseTap } from './refuse-tap.ts';
import { revokeLinks } from './revoke-links.ts';

export interface LinkRequest {
  accountId: number;
  documentId: string;
  /** The same for each delivery of one update. */
  requestKey: string;
  terms: LinkTerms;
  /** The busy link whose download the account has agreed to end. */
  mayCut?: number;
}

export type Issuance =
  /** The caller sends the token, and then calls `settleMessage`. */
  | { kind: 'issued'; token: string; link: Link }
  /** Also when there is no such document. */
  | { kind: 'no-right' }
  | { kind: 'duplicate' }
  | { kind: 'busy'; link: Link }
  | { kind: 'limit' }
  /** After a restore, until an admin has redone the later removals. */
  | { kind: 'paused' };

export const ISSUANCE_KINDS: Issuance['kind'][] = [
  'issued',
  'no-right',
  'duplicate',
  'busy',
  'limit',
  'paused',
];

/** A message that is still pending after this long died with its bot. */
const MESSAGE_DEADLINE_MS = 15_000;

const history = z.object({
  live: currentLink.nullable(),
  message: z.enum(['pending', 'delivered', 'lost']).nullable(),
  answered: z.boolean(),
  reissues: z.number(),
});

function readHistory(tx: Queries, request: LinkRequest): Promise<z.output<typeof history>> {
  const { accountId, documentId, requestKey, terms } = request;
  return tx.one(sql.prepared('read_link_history', history)`
    with own as (
      select id, request_key, counted, issued_at, revoked_at,
        case
          -- Somebody claimed it, so it arrived, whatever Telegram told us.
          when attempt is not null then 'delivered'
          when message = 'pending'
            and issued_at < clock_timestamp() - ${milliseconds(MESSAGE_DEADLINE_MS)}
            then 'lost'
          else message
        end as message
      from links
      where account_id = ${accountId} and document_id = ${documentId}
    )
    select
      (select ${LINK_JSON} from ${LINK_TABLES}
        where links.id = (select id from own where revoked_at is null)) as live,
      (select message from own where revoked_at is null) as message,
      exists (select from own where request_key = ${requestKey} and message = 'delivered') as answered,
      (select count(*) from own
        where counted
          and issued_at > clock_timestamp() - ${milliseconds(terms.reissueWindowMs)}
      ) as reissues
  `);
}

async function insertLink(
  tx: Queries,
  { accountId, documentId, requestKey, terms }: LinkRequest,
  { previousId, counted }: { previousId: number | null; counted: boolean },
): Promise<Issuance> {
  const token = mintSecret();
  const termsJson = JSON.stringify(terms);
  const policyHash = hash('sha256', termsJson, 'hex').slice(0, 16);
  // The two names shadow their tables, so that LINK_JSON reads the rows made here.
  const issued = await tx.oneFirst(sql.prepared('insert_link', z.object({ link }))`
    with kept as (
      insert into link_policies (hash, terms) values (${policyHash}, ${termsJson}::jsonb)
      on conflict do nothing
    ),
    links as (
      insert into links (
        token_hash, account_id, document_id, previous_id, policy_hash, request_key, counted, expires_at
      ) values (
        decode(${hashSecret(token)}, 'hex'), ${accountId}, ${documentId}, ${previousId},
        ${policyHash}, ${requestKey}, ${counted},
        date_trunc('milliseconds', clock_timestamp()) + ${milliseconds(terms.ttlMs)}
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

async function tryToIssue(tx: Queries, request: LinkRequest): Promise<Issuance | undefined> {
  const { accountId, documentId, terms } = request;
  // The advisory lock takes one account's taps on one document in turn.
  const { hasRight, paused } = await tx.one(sql.prepared(
    'hold_right',
    z.object({ hasRight: z.boolean(), paused: z.boolean(), turn: z.unknown() }),
  )`
    select pg_advisory_xact_lock(hashtextextended(${documentId}::uuid::text, ${accountId})) as turn,
      hold_right(${accountId}, ${documentId}) as has_right, ${IS_PAUSED} as paused
  `);
  if (paused) return { kind: 'paused' };
  if (!hasRight) {
    await refuseTap(tx, { accountId, documentId, reason: 'no-right' });
    return { kind: 'no-right' };
  }

  const { live, message, answered, reissues } = await readHistory(tx, request);
  if (answered) return { kind: 'duplicate' };
  if (!live) return insertLink(tx, request, { previousId: null, counted: false });
  if (message === 'pending') return undefined;

  const counted = message === 'delivered';
  if (counted && reissues >= terms.reissueCount) {
    const { id: linkId, tokenPrefix, policyHash } = live;
    await refuseTap(tx, {
      accountId,
      documentId,
      reason: 'reissue-limit',
      linkId,
      tokenPrefix,
      policyHash,
    });
    return { kind: 'limit' };
  }
  if (hasLease(live) && live.sentAt === null && request.mayCut !== live.id) {
    return { kind: 'busy', link: live };
  }
  // If a claim has slipped in since the link was read, look again: it may be busy now.
  const unchanged = await tx.exists(sql.unsafe`
    select from links where id = ${live.id} and version = ${live.version} for no key update
  `);
  if (!unchanged) return undefined;
  await revokeLinks(tx, { linkId: live.id }, { reason: 'reissued' });
  return insertLink(tx, request, { previousId: live.id, counted });
}

/**
 * Checks the right, and only then makes a link, in place of the account's previous one.
 *
 * While the previous link's message is still on its way this waits, because whether it arrives
 * decides whether the new link counts, and whether a repeated update needs one at all.
 */
export async function issueLink(database: Database, request: LinkRequest): Promise<Issuance> {
  const deadline = Date.now() + 2 * MESSAGE_DEADLINE_MS;
  for (let pauseMs = 5; Date.now() < deadline; pauseMs = Math.min(250, pauseMs * 2)) {
    const issuance = await database.transaction((tx) => tryToIssue(tx, request));
    if (issuance) return issuance;
    await sleep(pauseMs);
  }
  throw new DeadlineError();
}

/** Records whether a link's message reached Telegram: its id if it did. */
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
