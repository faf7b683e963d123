import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { isIP, type Socket } from 'node:net';
import { connect, TLSSocket, type SecureContext } from 'node:tls';
import { targetOf } from '../../domain/subscriptions/endpoint-url.ts';
import { ATTEMPT_DEADLINE_MS, type EventAttempt } from '../../domain/subscriptions/rounds.ts';
import type { EndpointRules } from '../../domain/subscriptions/settings.ts';
import { dialTcp } from '../../platform/egress/dial.ts';
import type { Reach } from '../../platform/egress/reach.ts';
import { statusOf, type Refusal } from '../../platform/egress/verdict.ts';
import { withoutBrackets } from '../../platform/http/without-brackets.ts';

/** Nothing of an answer's body is used. A short one is read so that its connection can serve again. */
const MAX_ANSWER_BYTES = 64 * 1024;

export type Answer = Pick<EventAttempt, 'outcome' | 'status' | 'retryAfterMs'>;

export interface Network {
  rules: EndpointRules;
  reach: Reach;
  /** By default, the public CAs. */
  secureContext?: SecureContext | undefined;
}

/** One subscriber's URL, with the connections that are open to it. */
export interface Endpoint extends Disposable {
  /** Never rejects, and follows no redirect. */
  post(headers: http.OutgoingHttpHeaders, body: string, deadline: AbortSignal): Promise<Answer>;
}

class UnreachedError extends Error {
  override name = 'UnreachedError';
  readonly outcome: Answer['outcome'];

  constructor(refusal: Refusal) {
    super();
    const other = statusOf(refusal)[0] === 403 ? 'forbidden-address' : 'unreachable';
    this.outcome = refusal === 'unknown_host' ? 'unknown-host' : other;
  }
}

async function openSocket(url: URL, { rules, reach, secureContext }: Network): Promise<Socket> {
  const target = targetOf(url, rules);
  if (!target) throw new UnreachedError('not_public');
  const host = withoutBrackets(target.host);
  const reached = target.isLocal
    ? { socket: await dialTcp(host, target.port, AbortSignal.timeout(ATTEMPT_DEADLINE_MS)) }
    : await reach(target);
  if (!reached.socket) throw new UnreachedError(reached.verdict);

  const { socket } = reached;
  // Else a connection that the subscriber has closed would stay in the pool.
  socket.allowHalfOpen = false;
  if (url.protocol === 'http:') return socket;
  return connect({ socket, host, servername: isIP(host) ? undefined : host, secureContext });
}

function outcomeOf(error: unknown, socket: Socket | null): Answer['outcome'] {
  if (error instanceof UnreachedError) return error.outcome;
  const { code = '' } = error as NodeJS.ErrnoException;
  const isDistrusted = socket instanceof TLSSocket && socket.authorizationError;
  return isDistrusted || /^(EPROTO|ERR_SSL)/.test(code) ? 'tls-failed' : 'unreachable';
}

async function drain(response: http.IncomingMessage): Promise<void> {
  let bytes = 0;
  for await (const chunk of response) {
    if ((bytes += (chunk as Buffer).length) > MAX_ANSWER_BYTES) return;
  }
}

/** Each of its connections goes through the guard, to an address that the guard has checked. */
export function openEndpoint(href: string, network: Network): Endpoint {
  const url = new URL(href);
  const { Agent, request } = url.protocol === 'https:' ? https : http;
  const agent = new Agent({ keepAlive: true });
  agent.createConnection = (_options, done) => {
    const give = done as (error: Error | null, socket?: Socket) => void;
    openSocket(url, network).then((socket) => give(null, socket), give);
    return undefined;
  };

  return {
    async post(headers, body, signal) {
      const sent = request(url, { method: 'POST', headers, agent, signal });
      // A connection may still break once the wait for its answer is over.
      sent.on('error', () => {}).end(body);
      try {
        const [response] = (await once(sent, 'response', { signal })) as [http.IncomingMessage];
        await drain(response).catch(() => {});
        const status = response.statusCode!;
        if (status >= 200 && status < 300) return { outcome: 'accepted', status };
        const retryAfterMs = 1_000 * Number(response.headers['retry-after']) || 0;
        return { outcome: 'refused', status, retryAfterMs };
      } catch (error) {
        return {
          outcome: signal.aborted ? 'timeout' : outcomeOf(error, sent.socket),
          status: null,
        };
      }
    },
    [Symbol.dispose]: () => agent.destroy(),
  };
}
