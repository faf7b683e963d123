import { readdir, rename, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { JobContext } from './job-context.ts';
import { JobFailure } from './job-failure.ts';
import { makeFolder } from './make-folder.ts';
import { arrivesLive } from './watch-pace.ts';
import { isLive, jsonTemplate } from './yt-dlp-fields.ts';
import { runYtDlp } from './yt-dlp.ts';

const text = z.string().nullable().catch(null);
const amount = z.number().nonnegative().nullable().catch(null);

/** What the source declares. None of it is checked against the file. */
const declared = z.object({
  title: text,
  artist: text,
  uploader: text,
  duration: amount,
  live_status: text,
});
export type Declared = z.output<typeof declared>;

const progress = z.object({
  downloaded_bytes: amount,
  total_bytes: amount,
  total_bytes_estimate: amount,
});

export interface Wanted {
  url: string;
  /** From `videoFormats` or `audioFormats`. */
  formats: string[];
  withCover?: boolean;
}

export interface Downloaded {
  declared: Declared;
  /** One file, or the picture and the sound apart. They lie in a new folder in `workDir`. */
  files: string[];
  /** The source's own picture, as it came: give it to `makeThumbnail`. */
  cover: string | undefined;
}

function refuseByDeclaration(source: Declared, { limits }: JobContext): void {
  if (isLive(source)) throw new JobFailure('live');
  if ((source.duration ?? 0) > limits.maxDurationSeconds) throw new JobFailure('too-long');
}

/** Returns whether the download's size is known. */
function reportProgress(json: string, { limits, report }: JobContext): boolean {
  const { downloaded_bytes, total_bytes, total_bytes_estimate } = progress.parse(JSON.parse(json));
  if ((total_bytes ?? 0) > limits.maxBytes) throw new JobFailure('too-large');
  const total = total_bytes ?? total_bytes_estimate;
  const percent = total ? Math.min(100, (100 * (downloaded_bytes ?? 0)) / total) : null;
  report({ stage: 'downloading', percent });
  return percent !== null;
}

/** Looks at a link and downloads it, in one run of yt-dlp. */
export async function download(
  { url, formats, withCover }: Wanted,
  context: JobContext,
): Promise<Downloaded> {
  // Anything else could be a search prefix.
  if (!/^https?:\/\//i.test(url)) throw new JobFailure('unsupported');
  const dir = await makeFolder(context.workDir, 'download-');
  const seen: { declared?: Declared; playlist?: true } = {};
  const options = [
    ...formats,
    // A list of one, as many posts are, is a video. A second entry makes it a playlist.
    ...['--no-playlist', '--playlist-items', '1:2', '--match-filters', '!is_live & n_entries<?2'],
    ...['--no-simulate', '--no-mtime', '--paths', basename(dir), '--output', 'source.%(ext)s'],
    ...(withCover ? ['--write-thumbnail', '--output', 'thumbnail:cover.%(ext)s'] : []),
    ...['--print', `pre_process:declared ${jsonTemplate(declared)}`],
    ...['--print', 'playlist:playlist {}'],
    ...['--progress', '--newline', '--progress-delta', '0.5'],
    ...['--progress-template', `download:progress ${jsonTemplate(progress, 'progress')}`],
  ];
  const ended = new AbortController();
  const running = { ...context, signal: AbortSignal.any([context.signal, ended.signal]) };
  let watch: Promise<void> | undefined;
  const refuseIfLive = async (): Promise<void> => {
    if (await arrivesLive(dir, running).catch(() => false)) ended.abort(new JobFailure('live'));
  };
  const onLine = (line: string): void => {
    const [, kind, json] = /^(\w+) (\{.*\})$/.exec(line) ?? [];
    if (kind === 'playlist') seen.playlist = true;
    if (kind === 'progress') {
      const hasEnd = reportProgress(json!, context) || seen.declared?.duration;
      if (!hasEnd) watch ??= refuseIfLive();
    }
    if (kind === 'declared') {
      seen.declared = declared.parse(JSON.parse(json!));
      refuseByDeclaration(seen.declared, context);
    }
  };
  context.report({ stage: 'downloading', percent: null });
  await runYtDlp({ options, target: url, onLine }, running).finally(() => {
    ended.abort();
    return watch;
  });
  if (!seen.declared) throw new JobFailure(seen.playlist ? 'playlist' : 'unsupported');

  // The source chose the extensions, and ffmpeg would take them as hints.
  const found: Downloaded = { declared: seen.declared, files: [], cover: undefined };
  for (const [index, name] of (await readdir(dir)).sort().entries()) {
    const file = join(dir, String(index));
    await rename(join(dir, name), file);
    if ((await stat(file)).size === 0) continue;
    if (name.startsWith('cover.')) found.cover = file;
    else found.files.push(file);
  }
  if (found.files.length === 0) throw new JobFailure('empty');
  return found;
}
