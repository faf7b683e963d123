import { isBlock } from '../../domain/media/job.ts';
import type { JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { isLive } from '../tools/yt-dlp-fields.ts';
import { channelOf, listEntries, type Entry } from './listing.ts';
import type { Track, Upload } from './ranking.ts';
import { recoverableFailure } from './recoverable-failure.ts';

const MOST_PER_SOURCE = 25;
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
  const uploads: Upload[] = [];
  const failures: JobFailure[] = [];
  context.report({ stage: 'searching', percent: null });
  // One at a time: a worker has memory for one yt-dlp beside its video's.
  for (const { name, search } of sources) {
    try {
      const entries = await listEntries(searchTarget(search, track), MOST_PER_SOURCE, context);
      uploads.push(...uploadsIn(entries));
    } catch (error) {
      const { reason, detail } = recoverableFailure(error, context);
      failures.push(new JobFailure(reason, `${name}: ${detail.slice(-200)}`));
    }
  }
  if (failures.length === 0 || failures.length < sources.length) return uploads;
  throw new JobFailure(
    failures.find(({ reason }) => isBlock(reason))?.reason ?? 'source-failed',
    failures.map(({ detail }) => detail).join('\n'),
  );
}
