import type { IncomingMessage } from 'node:http';
import { findLiveApiKey } from '../domain/access/api-keys.ts';
import { permitFor, type Permit } from '../domain/access/principal.ts';
import type { Right } from '../domain/access/roles.ts';
import { withDeadline } from '../platform/deadline.ts';
import { requesterOf } from '../platform/http/requester.ts';
import type { OfficeParts } from './operation.ts';
import { unauthorized } from './refusal-problems.ts';

/** Every call starts here, so a Postgres that hangs gives 503 rather than a pile of requests. */
export const LOOKUP_DEADLINE_MS = 10_000;

const REFUSALS = {
  none: 'Send an API key in the header "Authorization: Bearer <key>".',
  unknown: 'This API key is unknown or has been revoked.',
  held:
    'This API key came back with a restore, and may have been revoked since the backup. ' +
    'It is refused until it is confirmed on the server, with: talon key confirm <id>',
};

/** Keys are never cached: a revoked one fails on its next call. */
export async function authorize<R extends Right>(
  request: IncomingMessage,
  right: R,
  { database, metrics }: OfficeParts,
): Promise<Permit<R>> {
  const given = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const key = given && (await withDeadline(findLiveApiKey(database, given), LOOKUP_DEADLINE_MS));
  if (!key || key.isHeld) {
    metrics.unauthorized.inc();
    throw unauthorized(REFUSALS[key ? 'held' : given ? 'unknown' : 'none']);
  }
  return permitFor(key, right, requesterOf(request));
}
