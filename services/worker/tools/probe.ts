import { z } from 'zod';
import { input } from './ffmpeg.ts';
import { JobFailure } from './job-failure.ts';
import { runProgram, type RunContext } from './run-program.ts';
import { toneMapFilters } from './tone-map.ts';

/** Above 4K. A small file can declare frames that fill the memory. */
const MAX_PIXELS = 4_096 * 4_096;
const MAX_SIDE = 20_000;

const ENTRIES = [
  'format=duration',
  'stream=index,codec_type,codec_name,pix_fmt,width,height,sample_aspect_ratio',
  'stream=color_transfer,color_primaries,color_space',
  'stream_disposition=attached_pic',
  'stream_side_data=rotation',
].join(':');

const stream = z.object({
  index: z.int(),
  codec_type: z.string().optional(),
  codec_name: z.string().default('unknown'),
  pix_fmt: z.string().default('unknown'),
  color_transfer: z.string().optional(),
  color_primaries: z.string().optional(),
  color_space: z.string().optional(),
  width: z.int().default(0),
  height: z.int().default(0),
  sample_aspect_ratio: z.string().default('1:1'),
  disposition: z.object({ attached_pic: z.int() }).optional(),
  side_data_list: z.array(z.object({ rotation: z.number().optional() })).default([]),
});
type Stream = z.output<typeof stream>;

const report = z.object({
  streams: z.array(stream).default([]),
  format: z.object({ duration: z.coerce.number().positive().nullable().catch(null) }),
});

export interface Sound {
  file: string;
  index: number;
  codec: string;
}

export interface Picture extends Sound {
  pixelFormat: string;
  /** The filters that it needs to look right on any screen. Empty unless it is HDR. */
  toneMap: string[];
  /** As a player shows it: after the sample aspect and the rotation. */
  width: number;
  height: number;
}

export interface Probed {
  /** As the container declares it. */
  durationSeconds: number | null;
  picture: Picture | undefined;
  sound: Sound | undefined;
}

function pictureOf(file: string, video: Stream): Picture {
  const [across = 0, down = 0] = video.sample_aspect_ratio.split(':').map(Number);
  const wide = Math.max(1, Math.round(video.width * (across > 0 && down > 0 ? across / down : 1)));
  if (video.width * video.height > MAX_PIXELS || Math.max(wide, video.height) > MAX_SIDE) {
    throw new JobFailure('too-large');
  }
  const onItsSide = video.side_data_list.some(
    ({ rotation = 0 }) => Math.abs(rotation) % 180 === 90,
  );
  const [width, height] = onItsSide ? [video.height, wide] : [wide, video.height];
  const { index, codec_name: codec, pix_fmt: pixelFormat } = video;
  return { file, index, codec, pixelFormat, toneMap: toneMapFilters(video), width, height };
}

/** What a file holds. Throws `not-media` if that is neither a moving picture nor sound. */
export async function probe(file: string, context: RunContext): Promise<Probed> {
  const { ok, stdout, stderr } = await runProgram(
    ['ffprobe', '-v', 'error', '-of', 'json', '-show_entries', ENTRIES, ...input(file)],
    context,
  );
  if (!ok) throw new JobFailure('not-media', stderr);
  const { streams, format } = report.parse(JSON.parse(stdout));
  const video = streams.find(
    ({ codec_type, disposition, width, height }) =>
      codec_type === 'video' && !disposition?.attached_pic && width > 0 && height > 0,
  );
  const audio = streams.find(({ codec_type }) => codec_type === 'audio');
  if (!video && !audio) throw new JobFailure('not-media', stderr);
  return {
    durationSeconds: format.duration,
    picture: video && pictureOf(file, video),
    sound: audio && { file, index: audio.index, codec: audio.codec_name },
  };
}
