import pMap from 'p-map';
import type { JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { isLive } from '../tools/yt-dlp-fields.ts';
import { channelOf, listEntries, type Entry } from './listing.ts';
import type { Track, Upload } from './ranking.ts';
import { recoverableFailure } from './recoverable-failure.ts';

const MOST_PER_SOURCE = 25;
/** Each is a Python process. */
const SEARCHES_AT_ONCE = 2;
const CLOSED = /^(?:private|premium_only|subscriber_only|needs_auth)$/;

/** Without quotes and dashes, which a search engine takes for operators. */
export function searchTarget(template: string, { artist, title }: Track): string {
  const query = `${artist} ${title}`.replace(/[^\p{L}\p{N}\p{M}'’$]+/gu, ' ').trim();
  const isUrl = /^https?:/i.test(template);
  return template.replaceAll('{query}', () => (isUrl ? encodeURIComponent(query) : query));
}

export function uploadsIn(entries: Entry[]): Upload[] {
  return entries.flatMap((entry) => {
    const { url, title, artists, duration, availability } = entry;
    if (!url || !title || isLive(entry) || CLOSED.test(availability ?? '')) return [];
    if (url.includes('youtube.com/shorts/')) return [];
    const artist = artists.join(', ');
    return [{ url, title, artist, channel: channelOf(entry), durationSeconds: duration }];
  });
}

/** What all the sources offer, in the policy's order. It fails only if every one of them does. */
export async function searchSources(track: Track, context: JobContext): Promise<Upload[]> {
  const sources = context.policy.trackSources;
  const failures: string[] = [];
  const ask = async ({ name, search }: (typeof sources)[number]): Promise<Upload[]> => {
    try {
      return uploadsIn(await listEntries(searchTarget(search, track), MOST_PER_SOURCE, context));
    } catch (error) {
      failures.push(`${name}: ${recoverableFailure(error, context).detail.slice(-200)}`);
      return [];
    }
  };
  context.report({ stage: 'searching', percent: null });
  const found = await pMap(sources, ask, { concurrency: SEARCHES_AT_ONCE });
  if (failures.length > 0 && failures.length === sources.length) {
    throw new JobFailure('source-failed', failures.join('\n'));
  }
  return found.flat();
}
