import type { MediaPolicy } from './policy.ts';

export const OTHER_PLATFORM = 'other';
/** A track asked for by name has no host. */
export const SEARCH_PLATFORM = 'search';

export function platformLabels({ platforms }: MediaPolicy): string[] {
  return [...Object.keys(platforms), OTHER_PLATFORM, SEARCH_PLATFORM];
}

function matches(pattern: string, url: URL): boolean {
  const [, host, port, path] = /^([^:/]+)(?::(\d+))?(.*)$/.exec(pattern)!;
  return (
    `.${url.hostname}`.endsWith(`.${host}`) &&
    (port === undefined || port === url.port) &&
    url.pathname.startsWith(path!)
  );
}

export function platformOf(
  url: URL,
  { platforms }: Pick<MediaPolicy, 'platforms'>,
): { name: string; tracks: boolean } {
  const [longest] = Object.entries(platforms)
    .flatMap(([name, { hosts, tracks }]) => hosts.map((pattern) => ({ name, tracks, pattern })))
    .filter(({ pattern }) => matches(pattern, url))
    .sort((a, b) => b.pattern.length - a.pattern.length);
  return longest ?? { name: OTHER_PLATFORM, tracks: false };
}
