import type { JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { isLive } from '../tools/yt-dlp-fields.ts';
import { guardedGet } from './guarded-get.ts';
import { channelOf, listEntries, type Entry } from './listing.ts';
import { trackOf } from './naming.ts';
import { readOpenGraph, type TrackPage } from './open-graph.ts';
import { A_SONG, about, type Candidate } from './ranking.ts';
import { recoverableFailure } from './recoverable-failure.ts';

const MAX_PAGE_BYTES = 512 * 1024;
/** yt-dlp has no extractor for the site, and may have taken the page's preview for the track. */
const GUESSED = /^(?:Generic|HTML5MediaEmbed)$/;

export interface Linked extends TrackPage {
  /** The link's own file, where it offers a whole one. */
  itself?: Candidate | undefined;
}

function fromEntry(url: string, entry: Entry): Linked {
  if (isLive(entry)) throw new JobFailure('live');
  // A paid SoundCloud track gives the duration of its preview.
  const isPreview = entry.format_id?.includes('preview') ?? false;
  const upload = {
    url,
    title: entry.track ?? entry.title ?? '',
    artist: entry.artists.join(', '),
    channel: channelOf(entry),
    durationSeconds: isPreview && (entry.duration ?? 0) < A_SONG[0] ? null : entry.duration,
  };
  const track = trackOf(upload);
  const lasts = track.durationSeconds ? about(track.durationSeconds) : A_SONG;
  return { track, coverUrl: undefined, itself: isPreview ? undefined : { upload, track, lasts } };
}

/** Which track a link means: as yt-dlp reads it or, failing that, as the page says. */
export async function readLink(url: string, context: JobContext): Promise<Linked> {
  context.report({ stage: 'searching', percent: null });
  let failure = new JobFailure('unsupported');
  const [entry, another] = await listEntries(url, 2, context).catch((error) => {
    failure = recoverableFailure(error, context);
    return [];
  });
  if (failure.reason === 'forbidden-address' || failure.reason === 'unknown-host') throw failure;
  if (another) throw new JobFailure('playlist');
  const isSure = entry && (entry.direct || !GUESSED.test(entry.extractor_key ?? ''));
  if (isSure) return fromEntry(url, entry);

  const html = await guardedGet(url, MAX_PAGE_BYTES, context).catch((error) => {
    const ofPage = recoverableFailure(error, context);
    // yt-dlp says these two of a streaming service without having looked at the page.
    if (failure.reason === 'unsupported' || failure.reason === 'drm') failure = ofPage;
    return '';
  });
  const page = await readOpenGraph(html.toString());
  if (page) return page;
  if (entry) return fromEntry(url, entry);
  throw failure;
}
