import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * A GET, or a POST of `json`, to another part of the stack, over plain HTTP. `fetch` would cost a
 * service that has no other use for it about 8 MB.
 */
export async function askInside(
  url: string,
  deadlineMs: number,
  json?: object,
): Promise<{ status: number; text: string }> {
  const asking = request(url, {
    agent: false,
    signal: AbortSignal.timeout(deadlineMs),
    ...(json && { method: 'POST', headers: { 'content-type': 'application/json' } }),
  });
  // A failure after the answer has begun is reported by its body.
  asking.on('error', () => {}).end(json && JSON.stringify(json));
  const [answer] = (await once(asking, 'response')) as [IncomingMessage];
  return { status: answer.statusCode!, text: await text(answer) };
}
