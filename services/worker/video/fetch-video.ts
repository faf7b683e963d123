import { join } from 'node:path';
import type { VideoJob } from '../../domain/media/job.ts';
import { download } from '../tools/download.ts';
import { CONTAINERS, encodePicture, encodeSound } from '../tools/encoding.ts';
import { input, runFfmpeg } from '../tools/ffmpeg.ts';
import { audioFormats, videoFormats } from '../tools/formats.ts';
import type { Fetched, JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { probe } from '../tools/probe.ts';
import {
  madeThumbnail,
  makeThumbnail,
  thumbnailArgs,
  type ThumbnailSource,
} from '../tools/thumbnail.ts';

/** A short clip may have no key frame but its first. */
const SEEK_FROM_SECONDS = 20;

interface Conversion {
  files: string[];
  outputs: string[];
  declaredSeconds: number | null;
}

type Converted = [durationSeconds: number, thumbnail: string | undefined];

/** Runs ffmpeg, and holds what it really writes to the limit. Returns the duration. */
async function convert(
  args: string[],
  declaredSeconds: number | null,
  context: JobContext,
): Promise<number> {
  const check = (seconds: number): void => {
    if (seconds > context.limits.maxDurationSeconds) throw new JobFailure('too-long');
    const percent = declaredSeconds && Math.min(100, (100 * seconds) / declaredSeconds);
    context.report({ stage: 'converting', percent });
  };
  const written = await runFfmpeg(args, context, check);
  // ffmpeg counts to the start of the last frame, so an honest container is the more exact.
  return declaredSeconds && Math.abs(declaredSeconds - written) <= 1 ? declaredSeconds : written;
}

async function convertApart(
  { files, outputs, declaredSeconds }: Conversion,
  still: ThumbnailSource | undefined,
  context: JobContext,
): Promise<Converted> {
  const args = [...files.flatMap((file) => input(file)), '-abort_on', 'empty_output', ...outputs];
  return Promise.all([
    convert(args, declaredSeconds, context),
    still && makeThumbnail(still, context),
  ]);
}

/** Starting ffmpeg costs more than a short remux, so one run makes the thumbnail too. */
async function remux(
  conversion: Conversion,
  still: ThumbnailSource,
  context: JobContext,
): Promise<Converted> {
  const { files, outputs, declaredSeconds } = conversion;
  const thumbnail = thumbnailArgs(still, files.length);
  const args = [
    ...[...files.flatMap((file) => input(file)), ...thumbnail.inputs],
    // In the other order, ffmpeg 5 goes on decoding the whole video after the thumbnail's frame.
    ...['-abort_on', 'empty_output_stream', ...thumbnail.outputs, ...outputs],
  ];
  try {
    return [await convert(args, declaredSeconds, context), await madeThumbnail(still)];
  } catch (error) {
    if (!(error instanceof JobFailure && error.reason === 'not-media')) throw error;
    // It may be only the thumbnail that cannot be made.
    return convertApart(conversion, still, context);
  }
}

/** From a link to a file that Telegram plays. A source with no picture comes back as audio. */
export async function fetchVideo(job: VideoJob, context: JobContext): Promise<Fetched> {
  const { url, keep, quality, fitBytes } = job;
  const { maxBytes, maxDurationSeconds } = context.limits;
  const { declared, files, cover } = await download(
    keep === 'video'
      ? { url, formats: videoFormats(quality, fitBytes, maxBytes) }
      : { url, formats: audioFormats(fitBytes), withCover: true },
    context,
  );
  const parts = await Promise.all(files.map((file) => probe(file, context)));
  const seen = parts.find((part) => part.picture)?.picture;
  const picture = keep === 'video' ? seen : undefined;
  const sound = parts.find((part) => part.sound)?.sound;
  if (!picture && !sound) throw new JobFailure('not-media', 'The video has no sound.');
  const seconds = Math.max(...parts.map((part) => part.durationSeconds ?? 0)) || null;
  if (seconds && seconds > maxDurationSeconds) throw new JobFailure('too-long');

  const format = picture ? 'mp4' : sound?.codec === 'mp3' ? 'mp3' : 'm4a';
  const video = picture && encodePicture(picture, { quality, fitBytes, durationSeconds: seconds });
  const file = join(context.workDir, `made.${format}`);
  const streams = [picture, sound].filter((stream) => stream !== undefined);
  const used = [...new Set(streams.map((stream) => stream.file))];
  const outputs = [
    ...streams.flatMap((stream) => ['-map', `${used.indexOf(stream.file)}:${stream.index}`]),
    ...(video?.args ?? []),
    ...(sound ? encodeSound(sound, picture ? ['aac'] : ['aac', 'mp3']) : []),
    ...['-map_metadata', '-1', '-map_chapters', '-1'],
    ...[...CONTAINERS[format], `file:${file}`],
  ];
  const atSeconds = seconds && seconds >= SEEK_FROM_SECONDS ? seconds / 10 : 0;
  const still: ThumbnailSource | undefined = cover
    ? { file: cover, kind: 'image' }
    : seen && { file: seen.file, kind: 'media', atSeconds, toneMap: seen.toneMap };
  const conversion = { files: used, outputs, declaredSeconds: seconds };
  const [durationSeconds, thumbnail] =
    still && video?.isCopied
      ? await remux(conversion, still, context)
      : await convertApart(conversion, still, context);
  return {
    file,
    thumbnail,
    format,
    title: declared.title ?? '',
    performer: declared.artist ?? declared.uploader,
    durationSeconds,
    width: video?.width ?? null,
    height: video?.height ?? null,
  };
}
