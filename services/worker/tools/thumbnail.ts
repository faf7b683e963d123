import { stat } from 'node:fs/promises';
import { input, runFfmpeg, type InputKind } from './ffmpeg.ts';
import type { RunContext } from './run-program.ts';

/** Telegram's limits for a thumbnail. */
const [MAX_SIDE, MAX_BYTES] = [320, 200_000];

/** Even, as the tone map needs it. */
const side = (pixels: string): string => `'max(2,2*round(min(${MAX_SIDE},${pixels})/2))'`;
const SCALE = `scale=${side(`${MAX_SIDE}*dar`)}:${side(`${MAX_SIDE}/dar`)},setsar=1`;
/** Viewers read a JPEG by this matrix, whatever it was made from. */
const AS_JPEG = 'scale=out_color_matrix=bt601';

export interface ThumbnailSource {
  file: string;
  kind: InputKind;
  atSeconds?: number;
  toneMap?: string[];
}

/** For a run of ffmpeg that has `inputsBefore` other inputs. */
export function thumbnailArgs(
  { file, kind, atSeconds = 0, toneMap = [] }: ThumbnailSource,
  inputsBefore: number,
): { inputs: string[]; outputs: string[] } {
  // The nearest key frame will do, and costs the decoding of no other.
  const seek = atSeconds > 0 ? ['-noaccurate_seek', '-ss', atSeconds.toFixed(3)] : [];
  const filters = [SCALE, ...toneMap, AS_JPEG].join(',');
  return {
    inputs: [...seek, ...input(file, kind)],
    outputs: [
      ...['-map', `${inputsBefore}:v:0`, '-frames:v', '1', '-vf', filters, '-pix_fmt', 'yuvj420p'],
      ...['-q:v', '4', '-f', 'mjpeg', `file:${file}.jpg`],
    ],
  };
}

/** What `thumbnailArgs` made, if Telegram would take it. */
export async function madeThumbnail({ file }: ThumbnailSource): Promise<string | undefined> {
  const { size } = await stat(`${file}.jpg`);
  return size > 0 && size <= MAX_BYTES ? `${file}.jpg` : undefined;
}

/** A JPEG beside `file`, from an image or a video. A result is worth sending without one. */
export async function makeThumbnail(
  source: ThumbnailSource,
  context: RunContext,
): Promise<string | undefined> {
  const { inputs, outputs } = thumbnailArgs(source, 0);
  try {
    await runFfmpeg([...inputs, ...outputs], context);
    return await madeThumbnail(source);
  } catch {
    context.signal.throwIfAborted();
    return undefined;
  }
}
