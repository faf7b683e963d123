import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * The body of a plain HTTP answer from another part of the stack, whatever its status. `fetch`
 * would cost a service that has no other use for it about 8 MB.
 */
export async function getText(url: string, deadlineMs: number): Promise<string> {
  const request = get(url, { agent: false, signal: AbortSignal.timeout(deadlineMs) });
  // A failure after the answer has begun is reported by its body.
  request.on('error', () => {});
  const [answer] = (await once(request, 'response')) as [IncomingMessage];
  return text(answer);
}
