import { z } from 'zod';
import type { JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { jsonTemplate } from '../tools/yt-dlp-fields.ts';
import { runYtDlp } from '../tools/yt-dlp.ts';

/** Tracks yield the CPU to videos, so a healthy search can take minutes. */
const DEADLINE_MS = 240_000;
/** Longer than any real name. It bounds the work of matching one. */
export const MAX_NAME_LENGTH = 300;

const text = z.string().max(MAX_NAME_LENGTH).nullable().catch(null);

/**
 * A YouTube search gives `title`, `channel`, `duration` and `live_status`. A SoundCloud search gives
 * `title`, `uploader`, `duration`, at times `artists`, and a `track` that only repeats the title.
 */
const entry = z.object({
  url: z.string().max(2_048).nullable().catch(null),
  title: text,
  track: text,
  artists: z.array(z.string().max(MAX_NAME_LENGTH)).max(20).catch([]),
  channel: text,
  uploader: text,
  duration: z.number().positive().nullable().catch(null),
  live_status: text,
  availability: text,
  format_id: text,
  extractor_key: text,
  /** The link is to the file itself, and not to a page. */
  direct: z.boolean().catch(false),
});
export type Entry = z.output<typeof entry>;

export const channelOf = ({ channel, uploader }: Entry): string => channel ?? uploader ?? '';

/** What yt-dlp says of a link or a search, without downloading anything or opening the entries. */
export async function listEntries(
  target: string,
  most: number,
  context: JobContext,
): Promise<Entry[]> {
  const options = [
    ...['--flat-playlist', '--no-playlist', '--playlist-items', `1:${most}`],
    // A track that cannot be had here still has a name to search by.
    ...['--ignore-no-formats-error', '--print', jsonTemplate(entry)],
  ];
  const entries: Entry[] = [];
  const onLine = (line: string): void => {
    if (entries.length < most) entries.push(entry.parse(JSON.parse(line)));
  };
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  const signal = AbortSignal.any([context.signal, deadline]);
  try {
    await runYtDlp({ options, target, onLine }, { ...context, signal });
  } catch (error) {
    context.signal.throwIfAborted();
    throw deadline.aborted ? new JobFailure('source-failed', 'No answer in time.') : error;
  }
  return entries;
}
