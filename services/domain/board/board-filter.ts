import { sql, type FragmentSqlToken } from 'slonik';
import { IS_OUTSTANDING } from './refresh-board.ts';
import type { Stage } from './stages.ts';

export interface BoardFilter {
  documentId?: string | undefined;
  sendingId?: string | undefined;
  clientId?: string | undefined;
  batch?: string | undefined;
  /** A stage, or a condition on recent rows of `board b`, such as `needsCall`. */
  stage?: Stage | 'outstanding' | FragmentSqlToken | undefined;
  /** The first and last dates on which documents were added, in `timeZone`. */
  from?: string | undefined;
  to?: string | undefined;
  timeZone: string;
}

export function startOfDay(date: string, timeZone: string, daysLater = 0): FragmentSqlToken {
  return sql.fragment`((${date}::date + ${daysLater}::int)::timestamp at time zone ${timeZone})`;
}

/** Whether what it matches stays few, however many years the board holds. */
export function isNarrow({ documentId, sendingId, clientId, batch, stage }: BoardFilter): boolean {
  return Boolean(documentId ?? sendingId ?? clientId ?? batch) || typeof stage === 'object';
}

/** A condition on `board b`. */
export function matches(filter: BoardFilter): FragmentSqlToken {
  const { documentId, sendingId, clientId, batch, stage, from, to, timeZone } = filter;
  const conditions = [sql.fragment`true`];
  if (documentId) conditions.push(sql.fragment`b.document_id = ${documentId}`);
  if (sendingId) conditions.push(sql.fragment`b.sending_id = ${sendingId}`);
  if (clientId) conditions.push(sql.fragment`b.client_id = ${clientId}`);
  if (batch) conditions.push(sql.fragment`b.batch_id = ${batch}`);
  if (stage === 'outstanding') conditions.push(IS_OUTSTANDING);
  else if (typeof stage === 'object') conditions.push(stage);
  else if (stage) conditions.push(sql.fragment`b.stage = ${stage}`);
  if (from) conditions.push(sql.fragment`b.created_at >= ${startOfDay(from, timeZone)}`);
  if (to) conditions.push(sql.fragment`b.created_at < ${startOfDay(to, timeZone, 1)}`);
  return sql.fragment`${sql.join(conditions, sql.fragment` and `)}`;
}
