import { createJudge } from '../../platform/egress/judge.ts';
import { parseAuthority, type Target } from '../../platform/egress/target.ts';
import { isLoopback } from '../../platform/http/is-loopback.ts';
import type { EndpointRules } from './settings.ts';

/** Where a URL leads, if its form is allowed. Only a target that `isLocal` passes the guard by. */
export function targetOf(
  url: URL,
  { allowsLoopback }: EndpointRules,
): (Target & { isLocal: boolean }) | undefined {
  const isLocal = allowsLoopback && isLoopback(url);
  const port = url.protocol === 'https:' ? 443 : isLocal && url.protocol === 'http:' && 80;
  const target = port && parseAuthority(url.host, port);
  return target ? { ...target, isLocal } : undefined;
}

/** What can be seen to be wrong with a URL without DNS, which the office cannot reach. */
export async function endpointFault(text: string, rules: EndpointRules): Promise<string | null> {
  const url = URL.parse(text);
  const target = url && targetOf(url, rules);
  if (!target) return 'expected an https address, such as https://erp.example.com/talon';
  if (url.username || url.password) return 'holds a user name or a password; leave them out';
  if (target.isLocal) return null;

  const resolve = (): Promise<string[]> => Promise.resolve([]);
  const { verdict } = await createJudge({ ...rules, resolve, exceptions: [] })(target);
  return verdict === 'public' || verdict === 'unknown_host'
    ? null
    : `is not another host on the public internet (${verdict})`;
}
