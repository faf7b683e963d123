import { OperatorError } from '../../services/platform/operator-error.ts';

const DEADLINE_MS = 60_000;

export interface Post {
  url: string;
  /** A Buffer goes as it is, and anything else as JSON. */
  body?: object;
  apiKey?: string;
  /** Statuses besides 2xx that are no failure. */
  tolerate?: number[];
}

/** `what` names the step in an error, because the URL may hold a token. */
export async function post(what: string, { url, body, apiKey, tolerate }: Post): Promise<unknown> {
  const isFile = Buffer.isBuffer(body);
  const response = await fetch(url, {
    method: 'POST',
    headers: {
      'content-type': isFile ? 'application/octet-stream' : 'application/json',
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    },
    body: isFile ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(DEADLINE_MS),
  });
  const answer = await response.text();
  if (response.ok) return answer === '' ? undefined : JSON.parse(answer);
  if (tolerate?.includes(response.status)) return undefined;
  throw new OperatorError(`Cannot ${what}: ${response.status} ${answer}`);
}
