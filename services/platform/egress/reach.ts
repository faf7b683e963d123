import type { Socket } from 'node:net';
import { withoutBrackets } from '../http/without-brackets.ts';
import { throughUpstream, type Dial } from './dial.ts';
import { createJudge, type JudgeOptions } from './judge.ts';
import type { Target } from './target.ts';
import type { Refusal } from './verdict.ts';

export type Reached =
  { verdict: 'public' | 'exception'; socket: Socket } | { verdict: Refusal; socket?: undefined };
export type Reach = (target: Target) => Promise<Reached>;

export interface ReachOptions extends JudgeOptions {
  dial: Dial;
  upstreamProxy?: string;
  /** For each address. */
  connectMs?: number;
}

const MAX_ADDRESSES_TRIED = 3;

/** Judges a target and connects to what was judged. Nothing resolves its name a second time. */
export function createReach({
  dial,
  upstreamProxy,
  connectMs = 6_000,
  ...options
}: ReachOptions): Reach {
  const judge = createJudge(options);
  const dialPublic = upstreamProxy === undefined ? dial : throughUpstream(upstreamProxy, dial);
  const attempt = (by: Dial, host: string, port: number): Promise<Socket | undefined> =>
    by(host, port, AbortSignal.timeout(connectMs)).catch(() => undefined);

  return async (target) => {
    const judgement = await judge(target);
    if (judgement.verdict === 'exception') {
      // It is the operator's own network, which an upstream proxy would not reach.
      const socket = await attempt(dial, withoutBrackets(target.host), target.port);
      return socket ? { verdict: 'exception', socket } : { verdict: 'unreachable' };
    }
    if (judgement.verdict !== 'public') return judgement;
    for (const address of judgement.addresses.slice(0, MAX_ADDRESSES_TRIED)) {
      const socket = await attempt(dialPublic, address, target.port);
      if (socket) return { verdict: 'public', socket };
    }
    return { verdict: upstreamProxy === undefined ? 'unreachable' : 'upstream_failed' };
  };
}
