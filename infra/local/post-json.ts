import { OperatorError } from '../../services/platform/operator-error.ts';

const DEADLINE_MS = 30_000;

/** `what` names the step in an error, because the URL may hold a token. */
export async function postJson(what: string, url: string, body: unknown): Promise<void> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(DEADLINE_MS),
  });
  const answer = await response.text();
  if (!response.ok) throw new OperatorError(`Cannot ${what}: ${response.status} ${answer}`);
}
