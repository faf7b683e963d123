import { sql, type FragmentSqlToken } from 'slonik';
import { statement, type Queries } from '../../platform/postgres/database.ts';

const LINK_EVENT_TYPES = [
  'issued',
  'reissued',
  'claimed',
  'spent',
  'sent',
  'interrupted',
  'resumed',
  'repeated',
  'refused',
  'revoked',
  'confirmed',
] as const;

export const EVENT_TYPES = [
  ...LINK_EVENT_TYPES,
  'client-added',
  'client-renamed',
  'code-changed',
  'contacts-changed',
  'responsible-changed',
  'client-exported',
  'client-erased',
  'invited',
  'invitation-cancelled',
  'invitation-mailed',
  'invitation-unmailed',
  'invitation-refused',
  'bound',
  'unbound',
  'inbox-opened',
  'pass-made',
  'pin-refused',
  'pass-locked',
  'document-added',
  'accounts-chosen',
  'sending-reworded',
  'recalled',
  'file-deleted',
  'file-received',
  'file-taken-back',
  'file-scanned',
  'file-released',
  'file-downloaded',
  'file-done',
  'file-undone',
  'item-asked',
  'item-answered',
  'item-unanswered',
  'item-accepted',
  'item-returned',
  'item-cancelled',
  'batch-sent',
  'batch-undone',
  'batch-recalled',
  'rules-saved',
  'rule-forgotten',
  'notified',
  'reminded',
  'reminder-asked',
  'call-noted',
  'put-off',
  'put-off-undone',
  'paper-marked',
  'paper-unmarked',
  'notice-refused',
  'reminder-refused',
  'blocked',
  'recall-told',
  'recall-untold',
  'staff-added',
  'staff-removed',
  'staff-confirmed',
  'role-changed',
  'limits-changed',
  'sign-in-offered',
  'passkey-added',
  'passkey-removed',
  'signed-in',
  'signed-out',
  'key-added',
  'key-confirmed',
  'key-revoked',
  'subscription-added',
  'subscription-disabled',
  'subscription-retried',
  'subscription-removed',
  'restored',
  'pause-lifted',
  'journal-key-changed',
  'journal-resealed',
  'webhook-requested',
  'webhook-set',
  'webhook-refused',
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

/** Ids and facts only: a name or a secret in here could never be taken out again. */
export interface NewEvent {
  type: EventType;
  clientId?: string | null;
  accountId?: number | null;
  documentId?: string | null;
  linkId?: number | null;
  attemptId?: string | null;
  tokenPrefix?: string | null;
  policyHash?: string | null;
  actor?: string | null;
  address?: string | null;
  userAgent?: string | null;
  bytes?: number | null;
  reason?: string | null;
  details?: Record<string, string | number | boolean | null>;
  /** Makes it one event for each of these. Their facts take the place of its own. */
  documents?: DocumentFacts[];
}

export type DocumentFacts = Pick<NewEvent, 'documentId' | 'bytes' | 'details'>;

/** An `insert` to which a caller may add a `where` on the columns of `event`. */
export function insertEvents(events: readonly NewEvent[]): FragmentSqlToken {
  return sql.fragment`
    insert into events (
      at, type, client_id, account_id, document_id, link_id, attempt_id, token_prefix, policy_hash,
      actor, address, user_agent, bytes, reason, details
    )
    select
      clock_timestamp(), type, "clientId", "accountId", coalesce(own."documentId", event."documentId"),
      "linkId", "attemptId", "tokenPrefix", "policyHash", actor, address, "userAgent",
      coalesce(own.bytes, event.bytes), reason, coalesce(own.details, event.details)
    from json_to_recordset(${JSON.stringify(events)}::json) as event (
      type text, "clientId" uuid, "accountId" bigint, "documentId" uuid, "linkId" bigint,
      "attemptId" uuid, "tokenPrefix" text, "policyHash" text,
      actor text, address inet, "userAgent" text, bytes bigint, reason text, details jsonb,
      documents json
    )
    left join json_to_recordset(event.documents)
      as own ("documentId" uuid, bytes bigint, details jsonb) on true
  `;
}

/** Call it in the transaction that makes the events true. */
export async function recordEvents(tx: Queries, events: readonly NewEvent[]): Promise<void> {
  if (events.length > 0) await tx.query(statement`${insertEvents(events)}`);
}
