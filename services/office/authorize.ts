import type { IncomingMessage } from 'node:http';
import { findLiveApiKey } from '../domain/directory/api-keys.ts';
import { hasRole, type Role } from '../domain/directory/roles.ts';
import type { Acting } from '../domain/journal/acting.ts';
import { withDeadline } from '../platform/deadline.ts';
import { requesterOf } from '../platform/requester.ts';
import type { OfficeParts } from './operation.ts';
import { Problem } from './problems.ts';

/** Every call starts here, so a Postgres that hangs gives 503 rather than a pile of requests. */
export const LOOKUP_DEADLINE_MS = 10_000;

const REFUSALS = {
  none: 'Send an API key in the header "Authorization: Bearer <key>".',
  unknown: 'This API key is unknown or has been revoked.',
  held:
    'This API key came back with a restore, and may have been revoked since the backup. ' +
    'It is refused until an admin resumes Talon.',
};

export function requireRole(held: Role, least: Role): void {
  if (!hasRole(held, least)) {
    throw new Problem('forbidden', `This needs the role ${least}; the key has ${held}.`);
  }
}

/** Keys are never cached: a revoked one fails on its next call. */
export async function authorize(
  request: IncomingMessage,
  leastRole: Role,
  { database, metrics }: OfficeParts,
): Promise<Acting> {
  const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const key = given && (await withDeadline(findLiveApiKey(database, given), LOOKUP_DEADLINE_MS));
  if (!key || key.isHeld) {
    metrics.unauthorized.inc();
    const detail = REFUSALS[key ? 'held' : given ? 'unknown' : 'none'];
    throw new Problem('unauthorized', detail, { 'WWW-Authenticate': 'Bearer' });
  }
  requireRole(key.role, leastRole);
  return { actor: `key:${key.id}`, ...requesterOf(request) };
}
