import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { oneLine } from '../../platform/text/one-line.ts';
import { download } from '../tools/download.ts';
import { CONTAINERS, encodeSound } from '../tools/encoding.ts';
import { input, runFfmpeg } from '../tools/ffmpeg.ts';
import { audioFormats } from '../tools/formats.ts';
import type { Fetched, JobContext } from '../tools/job-context.ts';
import { JobFailure } from '../tools/job-failure.ts';
import { probe } from '../tools/probe.ts';
import { makeThumbnail } from '../tools/thumbnail.ts';
import { guardedGet } from './guarded-get.ts';
import { recased } from './naming.ts';
import { within, type Candidate } from './ranking.ts';
import { recoverableFailure } from './recoverable-failure.ts';

const MAX_COVER_BYTES = 5 * 2 ** 20;
/** Many players show no cover from ffmpeg's default, 2.4. */
const ID3_TAGS = ['-id3v2_version', '3', '-metadata:s:v', 'comment=Cover (front)'];

export interface Order {
  fitBytes: number;
  /** The album's own cover, which is better than a video's still. */
  coverUrl: string | undefined;
}

async function coverAt(url: string, context: JobContext): Promise<string | undefined> {
  const file = join(context.workDir, 'cover');
  try {
    await writeFile(file, await guardedGet(url, MAX_COVER_BYTES, context));
  } catch (error) {
    recoverableFailure(error, context);
    return undefined;
  }
  return makeThumbnail({ file, kind: 'image' }, context);
}

/** Downloads a candidate and makes a tagged file of it. Fails if it is not what it was listed as. */
export async function makeAudio(
  { upload, track, lasts }: Candidate,
  { fitBytes, coverUrl }: Order,
  context: JobContext,
): Promise<Fetched> {
  const { files, cover } = await download(
    { url: upload.url, formats: audioFormats(fitBytes), withCover: true },
    context,
  );
  const { sound, durationSeconds: declared } = await probe(files[0]!, context);
  if (!sound) throw new JobFailure('not-media', 'The upload has no sound.');
  const thumbnail =
    (coverUrl ? await coverAt(coverUrl, context) : undefined) ??
    (cover ? await makeThumbnail({ file: cover, kind: 'image' }, context) : undefined);

  const format = sound.codec === 'mp3' ? 'mp3' : 'm4a';
  const file = join(context.workDir, `made.${format}`);
  const [performer, title] = [recased(track.artist, upload), recased(track.title, upload)];
  const { maxDurationSeconds } = context.limits;
  const args = [
    ...input(sound.file),
    ...(thumbnail ? ['-f', 'jpeg_pipe', ...input(thumbnail, 'image')] : []),
    ...['-map', `0:${sound.index}`, ...encodeSound(sound, ['aac', 'mp3'])],
    ...(thumbnail ? ['-map', '1:v', '-c:v', 'copy', '-disposition:v', 'attached_pic'] : []),
    ...['-map_metadata', '-1', '-map_chapters', '-1'],
    ...['-metadata', `artist=${oneLine(performer)}`, '-metadata', `title=${oneLine(title)}`],
    ...(format === 'mp3' ? ID3_TAGS : []),
    // Just enough to show that it is too long.
    ...['-t', (Math.min(lasts[1], maxDurationSeconds) + 2).toFixed(3)],
    ...[...CONTAINERS[format], `file:${file}`],
  ];
  await runFfmpeg(args, context, (seconds) => {
    const percent = declared && Math.min(100, (100 * seconds) / declared);
    context.report({ stage: 'converting', percent });
  });

  // The download's header can promise more than follows it. Ours counts what was written.
  const durationSeconds = (await probe(file, context)).durationSeconds ?? 0;
  if (durationSeconds > maxDurationSeconds) throw new JobFailure('too-long');
  if (!within(durationSeconds, lasts)) {
    throw new JobFailure('not-found', `The upload lasts ${Math.round(durationSeconds)} s.`);
  }
  return {
    file,
    thumbnail,
    format,
    title,
    performer: performer || null,
    durationSeconds,
    width: null,
    height: null,
  };
}
