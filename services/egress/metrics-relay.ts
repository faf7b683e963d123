import { Agent, get } from 'node:http';
import { pipeline } from 'node:stream';
import type { RequestHandler } from '../platform/http/server.ts';

const DEADLINE_MS = 8_000;

/**
 * Answers with a worker's metrics. Prometheus scrapes workers through the guard, since on a network
 * with them it would be open to them.
 */
export function relayMetrics(url: string): RequestHandler {
  // The global agent can be told by the environment to use a proxy.
  const agent = new Agent({ maxSockets: 2 });
  return (_, response) => {
    const fail = (): unknown => response.headersSent || response.writeHead(502).end();
    get(url, { agent, signal: AbortSignal.timeout(DEADLINE_MS) }, (answer) => {
      const status = answer.statusCode === 200 ? 200 : 502;
      response.writeHead(status, { 'content-type': 'text/plain; version=0.0.4' });
      pipeline(answer, response, () => {});
    })
      .on('error', fail)
      .on('close', fail);
  };
}
