import { hash } from 'node:crypto';
import { z } from 'zod';
import { musicJob, videoJob } from './job.ts';
import { platformOf, SEARCH_PLATFORM } from './platforms.ts';
import type { MediaPolicy } from './policy.ts';
import type { Preferences } from './preferences.ts';
import { normaliseUrl } from './source-url.ts';
import type { TrackName } from './track-name.ts';

const common = {
  /** The same for all requests that one file can answer. */
  key: z.string(),
  platform: z.string(),
  /** The link or the name, to show to whoever asked. */
  subject: z.string(),
};

/** What a request asks for: a job, but for its id. */
export const wanted = z.discriminatedUnion('queue', [
  z.object({ ...common, queue: z.literal('video'), job: videoJob.omit({ fetchId: true }) }),
  z.object({ ...common, queue: z.literal('music'), job: musicJob.omit({ fetchId: true }) }),
]);
export type Wanted = z.output<typeof wanted>;

const keyOf = (...parts: unknown[]): string => hash('sha256', JSON.stringify(parts));

export function wantLink(
  url: URL,
  { keep, quality }: Preferences,
  { policy, fitBytes, asTrack }: { policy: MediaPolicy; fitBytes: number; asTrack: boolean },
): Wanted {
  const { name: platform, tracks } = platformOf(url, policy);
  const about = { platform, subject: url.href };
  if (tracks || asTrack) {
    const key = keyOf('track', normaliseUrl(url), fitBytes);
    return { ...about, key, queue: 'music', job: { wanted: { url: url.href }, fitBytes } };
  }
  const key = keyOf(keep, normaliseUrl(url), fitBytes, keep === 'video' && quality);
  return { ...about, key, queue: 'video', job: { url: url.href, keep, quality, fitBytes } };
}

export function wantTrack({ artist, title }: TrackName, fitBytes: number): Wanted {
  const fold = (name: string): string => name.normalize('NFKC').toLowerCase();
  return {
    key: keyOf('name', fold(artist), fold(title), fitBytes),
    platform: SEARCH_PLATFORM,
    subject: `${artist} – ${title}`,
    queue: 'music',
    job: { wanted: { artist, title }, fitBytes },
  };
}
